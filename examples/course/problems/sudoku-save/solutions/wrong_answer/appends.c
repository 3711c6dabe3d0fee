#include <stdio.h>
#include <string.h>

static void pack(FILE *source, FILE *target) {
    unsigned char bytes[41] = {0};
    char cell;
    for (int i = 0; i < 81 && fscanf(source, " %c", &cell) == 1; i++) {
        int value = cell == '.' ? 0 : cell - '0';
        bytes[i / 2] |= i % 2 ? value : value << 4;
    }
    fwrite(bytes, 1, sizeof bytes, target);
}

static void unpack(FILE *source, FILE *target) {
    int byte = 0;
    for (int i = 0; i < 81; i++) {
        if (i % 2 == 0) {
            byte = getc(source);
        }
        putc(".123456789"[i % 2 ? byte & 15 : byte >> 4], target);
        if (i % 9 == 8) {
            putc('\n', target);
        }
    }
}

int main(int argc, char **argv) {
    FILE *source = argc == 4 ? fopen(argv[2], "rb") : NULL;
    FILE *target = source ? fopen(argv[3], "ab") : NULL;
    if (!target) {
        fputs("cannot open the files\n", stderr);
        return 1;
    }
    if (strcmp(argv[1], "pack") == 0) {
        pack(source, target);
    } else {
        unpack(source, target);
    }
    fclose(source);
    fclose(target);
    return 0;
}
