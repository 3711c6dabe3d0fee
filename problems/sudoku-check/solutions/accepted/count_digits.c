/* Counts the digits of each row, each column and each box in turn. */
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

/* Nine digits once each fill a unit, which leaves no room for a number out of range. */
static int solved(void) {
    for (int digit = 1; digit <= 9; digit++) {
        for (int row = 0; row < 9; row++)
            if (count_in_row(row, digit) != 1) return 0;
        for (int col = 0; col < 9; col++)
            if (count_in_column(col, digit) != 1) return 0;
        for (int top = 0; top < 9; top += 3)
            for (int left = 0; left < 9; left += 3)
                if (count_in_box(top, left, digit) != 1) return 0;
    }
    return 1;
}

int main(void) {
    for (int row = 0; row < 9; row++)
        for (int col = 0; col < 9; col++)
            if (scanf("%d", &grid[row][col]) != 1) return 1;
    puts(solved() ? "Yes" : "No");
    return 0;
}
