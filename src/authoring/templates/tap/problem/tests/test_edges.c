#include "sum.h"
#include "tap.h"

static void no_values(void) {
    CHECK(sum(NULL, 0) == 0);
}

static void large_values(void) {
    const int values[] = {2000000000, 2000000000};
    CHECK(sum(values, 2) == 4000000000LL);
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"no values", no_values},
        {"large values", large_values},
    };
    return run_tests(tests, sizeof tests / sizeof *tests, argc, argv);
}
