/* An answer that is off by one earns half. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **paths) {
    long got, wanted;
    if (count < 4 || fscanf(fopen(paths[3], "r"), "%ld", &wanted) != 1) return 3;
    if (fscanf(fopen(paths[2], "r"), "%ld", &got) != 1) return 2;
    if (got == wanted) return 0;
    if (labs(got - wanted) == 1) {
        fputs("points 0.5 off by one", stderr);
        return 7;
    }
    fprintf(stderr, "wanted %ld", wanted);
    return 1;
}
