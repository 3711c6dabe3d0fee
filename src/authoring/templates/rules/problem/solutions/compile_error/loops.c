/* Its answers are right, but it breaks two rules. */
#include <stdio.h>

int main(void) {
    int base, exponent, power = 1;
    if (scanf("%d %d", &base, &exponent) != 2) return 1;
    for (int i = 0; i < exponent; i++) power *= base;
    printf("%d\n", power);
    return 0;
}
