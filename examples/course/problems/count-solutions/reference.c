#include <stdio.h>

static int grid[16];

static int fits(int cell, int digit) {
    for (int other = 0; other < 16; other++) {
        int same_box = other / 8 == cell / 8 && other % 4 / 2 == cell % 4 / 2;
        int is_peer = other / 4 == cell / 4 || other % 4 == cell % 4 || same_box;
        if (is_peer && grid[other] == digit) return 0;
    }
    return 1;
}

static int count_from(int cell) {
    if (cell == 16) return 1;
    if (grid[cell] != 0) return count_from(cell + 1);
    int count = 0;
    for (int digit = 1; digit <= 4; digit++) {
        if (!fits(cell, digit)) continue;
        grid[cell] = digit;
        count += count_from(cell + 1);
        grid[cell] = 0;
    }
    return count;
}

int main(void) {
    for (int cell = 0; cell < 16; cell++) {
        if (scanf("%d", &grid[cell]) != 1) return 1;
    }
    printf("%d\n", count_from(0));
    return 0;
}
