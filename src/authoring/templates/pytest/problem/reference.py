class Tally:
    def __init__(self) -> None:
        self.count = 0

    def add(self, amount: int) -> None:
        if amount < 0:
            raise ValueError("negative amount")
        self.count += amount
