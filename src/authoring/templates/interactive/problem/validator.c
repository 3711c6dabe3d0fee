/* The validator exits 0 for a legal input: N, and then the secret. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char text[32] = "", tidy[32];
    int limit = 0, secret = 0;
    if (fread(text, 1, sizeof text - 1, stdin) > 0) sscanf(text, "%9d %9d", &limit, &secret);
    snprintf(tidy, sizeof tidy, "%d %d\n", limit, secret);
    if (1 <= secret && secret <= limit && limit <= 1000 && strcmp(text, tidy) == 0) return 0;
    fputs("expected one line `N SECRET`, with 1 <= SECRET <= N <= 1000\n", stderr);
    return 1;
}
