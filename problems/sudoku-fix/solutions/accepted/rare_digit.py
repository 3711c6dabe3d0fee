"""One digit appears only eight times: it belongs in the row and column that lack it."""

import sys

words: list[str] = [word for word in sys.stdin.read().split() if word.isdigit()]
for case in range(int(words[0])):
    start = 1 + case * 81
    cells = words[start : start + 81]
    digit = min("123456789", key=cells.count)
    places = [index for index, value in enumerate(cells) if value == digit]
    (row,) = set(range(9)) - {index // 9 for index in places}
    (column,) = set(range(9)) - {index % 9 for index in places}
    print(f"Case #{case + 1}: ({row + 1},{column + 1},{digit})")
