#include <stdio.h>

int main(void) {
    int number;
    char more;
    if (scanf("%5d %c", &number, &more) != 1 || number < -1000 || number > 1000) {
        fputs("expected one integer from -1000 to 1000\n", stderr);
        return 1;
    }
    return 0;
}
