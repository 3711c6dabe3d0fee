#include <stdio.h>

#include "row.h"

int main(void) {
    int row[9];
    for (int i = 0; i < 9; i++) {
        if (scanf("%d", &row[i]) != 1) return 1;
    }
    printf("%d\n", missing_digit(row));
    return 0;
}
