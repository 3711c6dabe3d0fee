def missing_digit(row: list[int]) -> int:
    return 45 - sum(row)
