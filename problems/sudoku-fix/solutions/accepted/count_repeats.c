/* The wrong cell is the only one whose digit repeats in its row, its column and its box. */
#include <stdio.h>

static int grid[9][9];

static int count_in_row(int row, int digit) {
    int count = 0;
    for (int col = 0; col < 9; col++)
        if (grid[row][col] == digit) count++;
    return count;
}

static int count_in_column(int col, int digit) {
    int count = 0;
    for (int row = 0; row < 9; row++)
        if (grid[row][col] == digit) count++;
    return count;
}

static int count_in_box(int top, int left, int digit) {
    int count = 0;
    for (int row = top; row < top + 3; row++)
        for (int col = left; col < left + 3; col++)
            if (grid[row][col] == digit) count++;
    return count;
}

static int is_wrong(int row, int col) {
    int digit = grid[row][col];
    return count_in_row(row, digit) == 2 && count_in_column(col, digit) == 2 &&
           count_in_box(row - row % 3, col - col % 3, digit) == 2;
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int id = 1; id <= cases; id++) {
        for (int row = 0; row < 9; row++)
            for (int col = 0; col < 9; col++)
                if (scanf("%*[^1-9]%d", &grid[row][col]) != 1) return 1;
        for (int row = 0; row < 9; row++)
            for (int col = 0; col < 9; col++)
                for (int digit = 1; digit <= 9; digit++)
                    if (is_wrong(row, col) && count_in_row(row, digit) == 0)
                        printf("Case #%d: (%d,%d,%d)\n", id, row + 1, col + 1, digit);
    }
    return 0;
}
