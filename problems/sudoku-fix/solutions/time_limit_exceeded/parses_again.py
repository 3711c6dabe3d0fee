"""Parses the whole input again for every grid, so the time grows with T squared."""

import sys

text = sys.stdin.read()


def numbers() -> list[int]:
    return [int(word) for word in text.split() if word.isdigit()]


for case in range(numbers()[0]):
    start = 1 + case * 81
    cells = numbers()[start : start + 81]
    rows = [cells[r * 9 : r * 9 + 9] for r in range(9)]
    row = next(r for r in range(9) if len(set(rows[r])) < 9)
    col = next(c for c in range(9) if len({line[c] for line in rows}) < 9)
    digit = 45 - sum(set(rows[row]))
    print(f"Case #{case + 1}: ({row + 1},{col + 1},{digit})")
