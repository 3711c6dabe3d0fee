#include <stdio.h>

int main(void) {
    int grids;
    if (scanf("%d", &grids) != 1) return 1;
    for (int number = 1; number <= grids; number++) {
        int grid[9][9], rows[9] = {0}, columns[9] = {0}, r = 0, c = 0;
        for (int i = 0; i < 81; i++) {
            if (scanf("%*[^1-9]%1d", &grid[i / 9][i % 9]) != 1) return 1;
            rows[i / 9] += grid[i / 9][i % 9];
            columns[i % 9] += grid[i / 9][i % 9];
        }
        while (rows[r] == 45) r++;
        while (columns[c] == 45) c++;
        printf("Case #%d: (%d,%d,%d)\n", number, r + 1, c + 1, grid[r][c] + 45 - rows[r]);
    }
    return 0;
}
