#include <cstdio>

#include "row.h"

int main() {
    int row[9];
    for (int &cell : row) {
        if (std::scanf("%d", &cell) != 1) return 1;
    }
    std::printf("%d\n", missing_digit(row));
}
