#include <stdio.h>

int main(void) {
    int number;
    printf("Enter a number: ");
    if (scanf("%d", &number) != 1) return 1;
    printf("%d is %s.\n", number, number % 2 == 1 ? "odd" : "even");
    return 0;
}
