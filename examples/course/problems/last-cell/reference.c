#include <stdio.h>

int main(void) {
    int empty = 0, missing = 45;
    for (int column = 1; column <= 9; column++) {
        int digit;
        if (scanf("%d", &digit) != 1) return 1;
        if (digit == 0) empty = column;
        missing -= digit;
    }
    printf("column %d\ndigit %d\n", empty, missing);
    return 0;
}
