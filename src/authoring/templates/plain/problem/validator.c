/* The validator exits 0 for a legal input. Be strict: shrinking relies on it. */
#include <stdio.h>
#include <string.h>

#define LIMIT 2000000000LL

static int reject(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    return 1;
}

int main(void) {
    char line[64], tidy[64];
    long long a, b;
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%12lld %12lld", &a, &b) != 2)
        return reject("line 1: expected two integers");
    if (a < -LIMIT || a > LIMIT || b < -LIMIT || b > LIMIT)
        return reject("line 1: a number is beyond 2000000000");
    snprintf(tidy, sizeof tidy, "%lld %lld\n", a, b);
    if (strcmp(line, tidy) != 0) return reject("line 1: expected one space between the numbers, and nothing else");
    return getchar() == EOF ? 0 : reject("line 2: expected the end of the input");
}
