#include <stdio.h>

/* From 0 to 8, or -1 for a text that is not one digit from 1 to 9. */
static int index_in(const char *text) {
    return text[0] >= '1' && text[0] <= '9' && text[1] == '\0' ? text[0] - '1' : -1;
}

static int is_taken(char grid[9][10], int row, int column, char digit) {
    for (int i = 0; i < 9; i++) {
        char in_box = grid[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3];
        if (grid[row][i] == digit || grid[i][column] == digit || in_box == digit) {
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 3 || index_in(argv[1]) < 0 || index_in(argv[2]) < 0) {
        fputs("usage: candidates ROW COLUMN\n", stderr);
        return 2;
    }
    int row = index_in(argv[1]), column = index_in(argv[2]);
    char grid[9][10];
    for (int i = 0; i < 9; i++) {
        if (scanf("%9s", grid[i]) != 1) {
            return 3;
        }
    }
    if (grid[row][column] != '.') {
        fputs("the cell is filled\n", stderr);
        return 1;
    }
    const char *gap = "";
    for (char digit = '1'; digit <= '9'; digit++) {
        if (!is_taken(grid, row, column, digit)) {
            printf("%s%c", gap, digit);
            gap = " ";
        }
    }
    putchar('\n');
    return 0;
}
