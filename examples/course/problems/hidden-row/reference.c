/* Binary insertion, which asks at most 21 questions. */
#include <stdio.h>

static int is_smaller(int a, int b) {
    char reply = '>';
    printf("? %d %d\n", a, b);
    fflush(stdout);
    return scanf(" %c", &reply) == 1 && reply == '<';
}

int main(void) {
    int rising[9], row[10];
    for (int known = 0; known < 9; known++) {
        int cell = known + 1, low = 0, high = known;
        while (low < high) {
            int middle = (low + high) / 2;
            if (is_smaller(cell, rising[middle])) high = middle;
            else low = middle + 1;
        }
        for (int place = known; place > low; place--) rising[place] = rising[place - 1];
        rising[low] = cell;
    }
    for (int place = 0; place < 9; place++) row[rising[place]] = place + 1;
    printf("!");
    for (int cell = 1; cell <= 9; cell++) printf(" %d", row[cell]);
    printf("\n");
    return 0;
}
