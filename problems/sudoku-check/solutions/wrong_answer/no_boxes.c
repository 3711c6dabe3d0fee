/* Checks rows and columns, and forgets the boxes. */
#include <stdio.h>

static int g[9][9];

/* Tests the block of h rows and w columns whose first cell is (top, left). */
static int good(int top, int left, int h, int w) {
    int v[9], n = 0;
    for (int r = top; r < top + h; r++)
        for (int c = left; c < left + w; c++) v[n++] = g[r][c];
    int seen[10] = {0};
    for (int i = 0; i < n; i++)
        if (v[i] < 1 || v[i] > 9 || seen[v[i]]++) return 0;
    return 1;
}

int main(void) {
    int ok = 1;
    for (int i = 0; i < 81; i++)
        if (scanf("%d", &g[i / 9][i % 9]) != 1) return 1;
    for (int i = 0; i < 9; i++) {
        if (!good(i, 0, 1, 9)) ok = 0;
        if (!good(0, i, 9, 1)) ok = 0;
    }
    puts(ok ? "Yes" : "No");
    return 0;
}
