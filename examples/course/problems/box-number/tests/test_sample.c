#include "box.h"
#include "tap.h"

static void corners(void) {
    CHECK(box_of(0, 0) == 0);
    CHECK(box_of(8, 8) == 8);
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"corners", corners},
    };
    return run_tests(tests, sizeof tests / sizeof *tests, argc, argv);
}
