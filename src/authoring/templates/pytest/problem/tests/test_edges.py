import pytest
from tally import Tally


@pytest.mark.parametrize("amount", [-1, -100])
def test_negative_amount(amount):
    with pytest.raises(ValueError):
        Tally().add(amount)
