#include "sudoku.h"

int may_place(Grid grid, int row, int column, int digit) {
    for (int i = 0; i < 9; i++) {
        if (grid[row][i] == digit || grid[i][column] == digit) return 0;
    }
    return grid[row][column] == 0;
}
