"""Never clears the marks that earlier grids left on the columns."""

import sys

words: list[int] = [int(word) for word in sys.stdin.read().split() if word.isdigit()]
broken = [False] * 9
for case in range(words[0]):
    cells = words[1 + case * 81 : 82 + case * 81]
    rows = [cells[r * 9 : r * 9 + 9] for r in range(9)]
    row = next(r for r in range(9) if len(set(rows[r])) < 9)
    for c in range(9):
        if len(set(cells[c::9])) < 9:
            broken[c] = True
    col = broken.index(True)
    digit = 45 - sum(set(rows[row]))
    print(f"Case #{case + 1}: ({row + 1},{col + 1},{digit})")
