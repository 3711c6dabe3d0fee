#include <stdio.h>

#include "sum.h"

int main(void) {
    static int values[1000];
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        if (scanf("%d", &values[i]) != 1) return 1;
    }
    printf("%lld\n", sum(values, count));
    return 0;
}
