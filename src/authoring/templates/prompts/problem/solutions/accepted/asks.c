#include <stdio.h>

int main(void) {
    int number;
    printf("Enter a number: ");
    if (scanf("%d", &number) != 1) return 1;
    printf("I think that %d is %s!\n", number, number % 2 == 0 ? "EVEN" : "ODD");
    return 0;
}
