/* The generator prints one input for a seed. It avoids rand(), which differs between machines. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

static long long within(long long limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (long long)((state >> 24) % (unsigned long long)(2 * limit + 1)) - limit;
}

int main(int argc, char **argv) {
    if (argc < 2) return 1;
    state = strtoull(argv[1], NULL, 10);
    /* Mix kinds of input: `judge stress` and `judge mutate` find only what a generator reaches. */
    long long limit = state % 2 ? 10 : 2000000000;
    long long a = within(limit), b = within(limit);
    printf("%lld %lld\n", a, b);
    return 0;
}
