def candidates(grid, row, column):
    return set(range(1, 10)) - set(grid[row]) - {line[column] for line in grid}
