"""Merge sort, which also asks at most 21 questions."""


def is_smaller(a: int, b: int) -> bool:
    print("?", a, b, flush=True)
    return input() == "<"


def by_digit(cells: list[int]) -> list[int]:
    if len(cells) == 1:
        return cells
    half = len(cells) // 2
    left, right = by_digit(cells[:half]), by_digit(cells[half:])
    merged = []
    while left and right:
        merged.append((left if is_smaller(left[0], right[0]) else right).pop(0))
    return merged + left + right


cells = list(range(1, 10))
rising = by_digit(cells)
print("!", *(rising.index(cell) + 1 for cell in cells))
