"""Sorts each row, column and box, and compares it with 1 to 9."""

rows: list[list[int]] = [[int(word) for word in input().split()] for _ in range(9)]
columns = [[row[c] for row in rows] for c in range(9)]
boxes = [
    [value for row in rows[top : top + 3] for value in row[left : left + 3]]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
digits = list(range(1, 10))
print("Yes" if all(sorted(unit) == digits for unit in rows + columns + boxes) else "No")
