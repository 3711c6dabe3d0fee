#include <stdio.h>

static int power(int base, int exponent) {
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

int main(void) {
    int base, exponent;
    if (scanf("%d %d", &base, &exponent) != 2) return 1;
    printf("%d\n", power(base, exponent));
    return 0;
}
