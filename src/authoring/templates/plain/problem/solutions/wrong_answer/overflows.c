/* A folder under solutions/ names the verdict that `judge verify` demands: accepted,
   wrong_answer, time_limit_exceeded or run_time_error. This one cuts the sum to 32 bits. */
#include <stdio.h>

int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) == 2) printf("%d\n", (int)(a + b));
    return 0;
}
