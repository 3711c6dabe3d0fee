class PencilMarks:
    def __init__(self) -> None:
        self.digits: set[int] = set()

    def toggle(self, digit: int) -> None:
        if not 1 <= digit <= 9:
            raise ValueError(f"{digit} is not a digit of Sudoku")
        self.digits ^= {digit}

    def __str__(self) -> str:
        return "".join(str(digit) for digit in sorted(self.digits))
