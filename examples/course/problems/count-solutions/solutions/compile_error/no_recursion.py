# Its answers are right, but it keeps a stack of its own.
import sys


def are_peers(a: int, b: int) -> bool:
    same_box = a // 8 == b // 8 and a % 4 // 2 == b % 4 // 2
    return a // 4 == b // 4 or a % 4 == b % 4 or same_box


waiting = [[int(cell) for cell in sys.stdin.read().split()]]
count = 0
while waiting:
    grid = waiting.pop()
    if 0 not in grid:
        count += 1
        continue
    cell = grid.index(0)
    free = {1, 2, 3, 4} - {grid[it] for it in range(16) if are_peers(it, cell)}
    waiting += [[*grid[:cell], digit, *grid[cell + 1 :]] for digit in free]
print(count)
