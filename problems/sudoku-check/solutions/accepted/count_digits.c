/* Counts the digits of each row, each column and each box in turn. */
#include <stdio.h>

static int grid[9][9];

static int row_ok(int row) {
    int count[10] = {0};
    for (int col = 0; col < 9; col++) count[grid[row][col]]++;
    for (int digit = 1; digit <= 9; digit++)
        if (count[digit] != 1) return 0;
    return 1;
}

static int column_ok(int col) {
    int count[10] = {0};
    for (int row = 0; row < 9; row++) count[grid[row][col]]++;
    for (int digit = 1; digit <= 9; digit++)
        if (count[digit] != 1) return 0;
    return 1;
}

static int box_ok(int top, int left) {
    int count[10] = {0};
    for (int row = top; row < top + 3; row++)
        for (int col = left; col < left + 3; col++) count[grid[row][col]]++;
    for (int digit = 1; digit <= 9; digit++)
        if (count[digit] != 1) return 0;
    return 1;
}

static int solved(void) {
    for (int row = 0; row < 9; row++)
        for (int col = 0; col < 9; col++)
            if (grid[row][col] < 1 || grid[row][col] > 9) return 0;
    for (int row = 0; row < 9; row++)
        if (!row_ok(row)) return 0;
    for (int col = 0; col < 9; col++)
        if (!column_ok(col)) return 0;
    for (int top = 0; top < 9; top += 3)
        for (int left = 0; left < 9; left += 3)
            if (!box_ok(top, left)) return 0;
    return 1;
}

int main(void) {
    for (int row = 0; row < 9; row++)
        for (int col = 0; col < 9; col++)
            if (scanf("%d", &grid[row][col]) != 1) return 1;
    puts(solved() ? "Yes" : "No");
    return 0;
}
