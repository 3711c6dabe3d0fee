import pytest
from marks import PencilMarks


@pytest.mark.parametrize("digit", [0, 10])
def test_other_numbers_are_refused(digit):
    with pytest.raises(ValueError):
        PencilMarks().toggle(digit)
