from tally import Tally


def test_amounts_add_up():
    tally = Tally()
    tally.add(2)
    tally.add(3)
    assert tally.count == 5
