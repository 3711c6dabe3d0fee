"""Waits for an IndexError, which a small negative index does not raise."""

rows: list[list[int]] = [[int(word) for word in input().split()] for _ in range(9)]
columns = [[row[c] for row in rows] for c in range(9)]
boxes = [
    [rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)
]


def good(unit: list[int]) -> bool:
    seen = [False] * 10
    try:
        for value in unit:
            seen[value] = True
    except IndexError:
        return False
    return all(seen[1:])


print("Yes" if all(good(unit) for unit in rows + columns + boxes) else "No")
