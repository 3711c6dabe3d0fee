#ifndef SUDOKU_H
#define SUDOKU_H

typedef int Grid[9][9];

int read_grid(Grid grid);                                  /* in grid.c */
int may_place(Grid grid, int row, int column, int digit);  /* in moves.c */

#endif
