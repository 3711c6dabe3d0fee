"""Picks between the equal digits of the row by their boxes, which may be one box."""

import sys

words: list[int] = [int(word) for word in sys.stdin.read().split() if word.isdigit()]
for case in range(words[0]):
    cells = words[1 + case * 81 : 82 + case * 81]
    rows = [cells[r * 9 : r * 9 + 9] for r in range(9)]
    row = next(r for r in range(9) if len(set(rows[r])) < 9)
    band = rows[row // 3 * 3 : row // 3 * 3 + 3]
    boxes = [[v for line in band for v in line[c : c + 3]] for c in (0, 3, 6)]
    pair = [c for c in range(9) if rows[row].count(rows[row][c]) == 2]
    col = next(c for c in pair if boxes[c // 3].count(rows[row][c]) == 2)
    digit = 45 - sum(set(rows[row]))
    print(f"Case #{case + 1}: ({row + 1},{col + 1},{digit})")
