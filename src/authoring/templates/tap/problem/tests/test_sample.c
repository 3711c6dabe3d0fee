#include "sum.h"
#include "tap.h"

static void three_values(void) {
    const int values[] = {1, 2, 3};
    CHECK(sum(values, 3) == 6);
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"three values", three_values},
    };
    return run_tests(tests, sizeof tests / sizeof *tests, argc, argv);
}
