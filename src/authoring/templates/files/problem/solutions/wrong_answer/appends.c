#include <stdio.h>

int main(int argc, char **argv) {
    FILE *source = argc == 3 ? fopen(argv[1], "r") : NULL;
    FILE *target = source ? fopen(argv[2], "a") : NULL;
    if (!target) {
        fputs("cannot open the files\n", stderr);
        return 1;
    }
    int lines = 0;
    for (int c, last = '\n'; (c = getc(source)) != EOF; last = c) {
        if (last == '\n') {
            fprintf(target, "%d: ", ++lines);
        }
        putc(c, target);
    }
    fclose(source);
    fclose(target);
    return 0;
}
