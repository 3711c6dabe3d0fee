// Looks for the missing digit among 1 to 8 only.
#include <cstdio>

int main() {
    int cases;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int id = 1; id <= cases; id++) {
        int g[9][9], count[9][10] = {}, row = 0, col = 0, digit = 0;
        for (int i = 0; i < 81; i++) {
            if (std::scanf("%*[^0-9]%d", &g[i / 9][i % 9]) != 1) return 1;
            if (++count[i / 9][g[i / 9][i % 9]] == 2) row = i / 9;
        }
        for (int d = 1; d < 9; d++)
            if (count[row][d] == 0) digit = d;
        for (int c = 0; c < 9; c++)
            for (int r = 0; r < 9; r++)
                if (r != row && g[r][c] == g[row][c]) col = c;
        std::printf("Case #%d: (%d,%d,%d)\n", id, row + 1, col + 1, digit);
    }
}
