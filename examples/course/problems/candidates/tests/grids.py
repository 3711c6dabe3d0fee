def grid_with(*cells):
    """Each cell is a row, a column and a digit."""
    grid = [[0] * 9 for _ in range(9)]
    for row, column, digit in cells:
        grid[row][column] = digit
    return grid
