#include <stdio.h>

int main(void) {
    int number;
    if (scanf("%d", &number) != 1) return 1;
    printf("%d is %s\n", number, number % 2 == 0 ? "even" : "odd");
    return 0;
}
