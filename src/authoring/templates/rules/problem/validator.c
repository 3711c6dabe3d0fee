/* The rules are for solutions, and not for a problem's tools. */
#include <stdio.h>

int main(void) {
    int base, exponent;
    char more;
    int count = scanf("%2d %2d %c", &base, &exponent, &more);
    if (count != 2 || base < 1 || base > 9 || exponent < 0 || exponent > 9) {
        fputs("expected a base from 1 to 9 and an exponent from 0 to 9\n", stderr);
        return 1;
    }
    return 0;
}
