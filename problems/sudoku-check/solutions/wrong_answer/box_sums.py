"""Checks rows and columns properly, but only adds up the boxes."""

rows: list[list[int]] = [[int(word) for word in input().split()] for _ in range(9)]
columns = [[row[c] for row in rows] for c in range(9)]
boxes = [
    [rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)
]
lines_ok = all(sorted(line) == list(range(1, 10)) for line in rows + columns)
print("Yes" if lines_ok and all(sum(box) == 45 for box in boxes) else "No")
