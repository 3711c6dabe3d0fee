#include <stdio.h>

int grid[9][9];

/* Units 0-8 are the rows, 9-17 the columns and 18-26 the boxes. */
int cell(int unit, int i) {
    if (unit < 9) return grid[unit][i];
    if (unit < 18) return grid[i][unit - 9];
    return grid[(unit - 18) / 3 * 3 + i / 3][unit % 3 * 3 + i % 3];
}

int main(void) {
    int good = 1;
    for (int i = 0; i < 81; i++)
        if (scanf("%d", &grid[i / 9][i % 9]) != 1) return 1;
    for (int unit = 0; unit < 27; unit++) {
        int seen = 0;
        for (int i = 0; i < 9; i++)
            if (cell(unit, i) >= 1 && cell(unit, i) <= 9) seen |= 1 << cell(unit, i);
        if (seen != 1022) good = 0;
    }
    puts(good ? "yes" : "No");
    return 0;
}
