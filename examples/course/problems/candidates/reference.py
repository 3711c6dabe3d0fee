def candidates(grid: list[list[int]], row: int, column: int) -> set[int]:
    top, left = row // 3 * 3, column // 3 * 3
    in_column = {line[column] for line in grid}
    in_box = {digit for line in grid[top : top + 3] for digit in line[left : left + 3]}
    return set(range(1, 10)) - set(grid[row]) - in_column - in_box
