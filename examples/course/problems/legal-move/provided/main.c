#include <stdio.h>

#include "sudoku.h"

int main(void) {
    Grid grid;
    int row, column, digit;
    if (!read_grid(grid)) return 1;
    while (scanf("%d %d %d", &row, &column, &digit) == 3) {
        puts(may_place(grid, row, column, digit) ? "Yes" : "No");
    }
    return 0;
}
