class Tally:
    count = 0

    def add(self, amount):
        self.count += amount
