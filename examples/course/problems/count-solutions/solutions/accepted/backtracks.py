import sys


def are_peers(a: int, b: int) -> bool:
    same_box = a // 8 == b // 8 and a % 4 // 2 == b % 4 // 2
    return a // 4 == b // 4 or a % 4 == b % 4 or same_box


def count(grid: list[int]) -> int:
    if 0 not in grid:
        return 1
    cell = grid.index(0)
    free = {1, 2, 3, 4} - {grid[it] for it in range(16) if are_peers(it, cell)}
    return sum(count([*grid[:cell], digit, *grid[cell + 1 :]]) for digit in free)


print(count([int(cell) for cell in sys.stdin.read().split()]))
