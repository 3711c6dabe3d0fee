#include <stdio.h>

#include "sudoku.h"

int read_grid(Grid grid) {
    for (int cell = 0; cell < 81; cell++) {
        if (scanf("%1d", &grid[cell / 9][cell % 9]) != 1) return 0;
    }
    return 1;
}
