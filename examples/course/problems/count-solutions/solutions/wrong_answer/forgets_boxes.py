import sys


def count(grid: list[int]) -> int:
    if 0 not in grid:
        return 1
    row, column = divmod(grid.index(0), 4)
    free = {1, 2, 3, 4} - {*grid[row * 4 : row * 4 + 4], *grid[column::4]}
    cell = row * 4 + column
    return sum(count([*grid[:cell], digit, *grid[cell + 1 :]]) for digit in free)


print(count([int(cell) for cell in sys.stdin.read().split()]))
