/* Assumes that there are never more than 100 grids. */
#include <stdio.h>

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int id = 1; id <= cases && id <= 100; id++) {
        int g[9][9], rows[9] = {0}, cols[9] = {0}, row = 0, col = 0;
        for (int i = 0; i < 81; i++) {
            if (scanf("%*[^0-9]%d", &g[i / 9][i % 9]) != 1) return 1;
            rows[i / 9] += g[i / 9][i % 9];
            cols[i % 9] += g[i / 9][i % 9];
        }
        for (int i = 0; i < 9; i++) {
            if (rows[i] != 45) row = i;
            if (cols[i] != 45) col = i;
        }
        int digit = g[row][col] + 45 - rows[row];
        printf("Case #%d: (%d,%d,%d)\n", id, row + 1, col + 1, digit);
    }
    return 0;
}
