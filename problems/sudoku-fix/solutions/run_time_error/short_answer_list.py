"""Has room for 100 answers, so a longer input raises IndexError."""

import sys

words: list[int] = [int(word) for word in sys.stdin.read().split() if word.isdigit()]
answers = [""] * 100
for case in range(words[0]):
    cells = words[1 + case * 81 : 82 + case * 81]
    rows = [cells[r * 9 : r * 9 + 9] for r in range(9)]
    row = next(r for r in range(9) if len(set(rows[r])) < 9)
    col = next(c for c in range(9) if len(set(cells[c::9])) < 9)
    digit = 45 - sum(set(rows[row]))
    answers[case] = f"Case #{case + 1}: ({row + 1},{col + 1},{digit})"
    print(answers[case])
