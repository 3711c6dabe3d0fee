#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: repeat COUNT WORD\n", stderr);
        return 1;
    }
    for (int left = atoi(argv[1]); left > 0; left--) {
        puts(argv[2]);
    }
    return 0;
}
