#include "box.h"
#include "tap.h"

static void reading_order(void) {
    CHECK(box_of(2, 3) == 1);
    CHECK(box_of(3, 2) == 3);
}

static void outside_the_grid(void) {
    CHECK(box_of(9, 0) == -1);
    CHECK(box_of(0, -1) == -1);
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"reading order", reading_order},
        {"outside the grid", outside_the_grid},
    };
    return run_tests(tests, sizeof tests / sizeof *tests, argc, argv);
}
