#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int is_count(const char *text) {
    size_t length = strlen(text);
    return length >= 1 && length <= 2 && strspn(text, "0123456789") == length;
}

int main(int argc, char **argv) {
    if (argc != 3 || !is_count(argv[1])) {
        fputs("usage: repeat COUNT WORD\n", stderr);
        return 1;
    }
    for (int left = atoi(argv[1]); left > 0; left--) {
        puts(argv[2]);
    }
    return 0;
}
