"""Blames the first cell whose digit is already in its row or column."""

import sys

words: list[int] = [int(word) for word in sys.stdin.read().split() if word.isdigit()]
for case in range(words[0]):
    cells = words[1 + case * 81 : 82 + case * 81]
    cell = next(
        i
        for i, value in enumerate(cells)
        if value in cells[i - i % 9 : i] or value in cells[i % 9 : i : 9]
    )
    row, col = divmod(cell, 9)
    digit = 45 - sum(set(cells[row * 9 : row * 9 + 9]))
    print(f"Case #{case + 1}: ({row + 1},{col + 1},{digit})")
