"""Trusts sum and product to rule out repeats, then never ends on a repeat."""

from math import prod

rows: list[list[int]] = [[int(word) for word in input().split()] for _ in range(9)]
columns = [[row[c] for row in rows] for c in range(9)]
boxes = [
    [rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)
]


def good(unit: list[int]) -> bool:
    if min(unit) < 1 or max(unit) > 9 or sum(unit) != 45 or prod(unit) != 362880:
        return False
    for i in range(9):
        while unit[i] != i + 1:
            home = unit[i] - 1
            unit[i], unit[home] = unit[home], unit[i]
    return True


print("Yes" if all(good(unit) for unit in rows + columns + boxes) else "No")
