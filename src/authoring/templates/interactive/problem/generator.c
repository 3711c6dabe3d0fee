/* The generator prints the interactor's input for a seed. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

static int up_to(int limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 33) % (unsigned)limit) + 1;
}

int main(int argc, char **argv) {
    if (argc < 2) return 1;
    state = strtoull(argv[1], NULL, 10);
    int limit = up_to(state % 2 ? 10 : 1000);
    printf("%d %d\n", limit, up_to(limit));
    return 0;
}
