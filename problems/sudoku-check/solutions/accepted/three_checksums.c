/* Checksums can be made to work. Of all 24,310 ways to pick nine digits from 1 to 9, only
   1..9 itself has sum 45, squares 285 and product 362880. The sum with just one of the others is not enough. */
#include <stdio.h>

static int grid[9][9];

static int complete(int top, int left, int height, int width) {
    int sum = 0, squares = 0;
    long long product = 1;
    for (int row = top; row < top + height; row++)
        for (int col = left; col < left + width; col++) {
            int digit = grid[row][col];
            if (digit < 1 || digit > 9) return 0;
            sum += digit;
            squares += digit * digit;
            product *= digit;
        }
    return sum == 45 && squares == 285 && product == 362880;
}

int main(void) {
    int solved = 1;
    for (int cell = 0; cell < 81; cell++)
        if (scanf("%d", &grid[cell / 9][cell % 9]) != 1) return 1;
    for (int unit = 0; unit < 9; unit++)
        if (!complete(unit, 0, 1, 9) || !complete(0, unit, 9, 1) || !complete(unit / 3 * 3, unit % 3 * 3, 3, 3))
            solved = 0;
    puts(solved ? "Yes" : "No");
    return 0;
}
