"""Takes nine different numbers that add up to 45 for 1 to 9."""

rows: list[list[int]] = [[int(word) for word in input().split()] for _ in range(9)]
columns = [[row[c] for row in rows] for c in range(9)]
boxes = [
    [rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)
]


def good(unit: list[int]) -> bool:
    return len(set(unit)) == 9 and sum(unit) == 45


print("Yes" if all(good(unit) for unit in rows + columns + boxes) else "No")
