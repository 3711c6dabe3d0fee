/* Reads `put CELL DIGIT` and `undo`, and prints the moves that are left. */
#include <stdio.h>

#include "history.h"

int main(void) {
    Move *latest = NULL;
    char command[5];
    int cell, digit;
    while (scanf("%4s", command) == 1) {
        if (command[0] == 'u') {
            latest = undo(latest);
        } else if (scanf("%d %d", &cell, &digit) == 2) {
            latest = remember(latest, cell, digit);
        }
    }
    for (; latest; latest = undo(latest)) printf("%d %d\n", latest->cell, latest->digit);
    return 0;
}
