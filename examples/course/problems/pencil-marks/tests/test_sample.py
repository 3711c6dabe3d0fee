from marks import PencilMarks


def test_digits_come_in_order():
    marks = PencilMarks()
    for digit in [7, 4, 2, 4]:
        marks.toggle(digit)
    assert str(marks) == "27"
