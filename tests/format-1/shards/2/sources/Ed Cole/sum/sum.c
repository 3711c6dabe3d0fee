#include <stdio.h>

int main(void) {
    long a, b;
    if (scanf("%ld %ld", &a, &b) != 2) return 1;
    if (a < 0) *(volatile int *)0 = 0;
    while (a > 1000) continue;
    printf("sum %ld\n", a + b);
    return 0;
}
