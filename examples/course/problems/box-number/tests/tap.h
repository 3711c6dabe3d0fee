/* Runs a table of tests, and reports in TAP. */
#ifndef TAP_H
#define TAP_H

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Test;

static const char *tap_failure;

/* Ends the test unless `condition` holds. */
#define CHECK(condition)              \
    do {                              \
        if (!(condition)) {           \
            tap_failure = #condition; \
            return;                   \
        }                             \
    } while (0)

/* The judge names a file for the report, since a solution can print too. It gives a test's number
   as the argument, so that a crash costs that test alone. */
static int run_tests(const Test tests[], int count, int argc, char **argv) {
    const char *path = getenv("TAP_FILE");
    FILE *report = path ? fopen(path, "w") : stdout;
    if (!report) return 1;
    for (int number = 1; number <= count; number++) {
        if (argc > 1 && atoi(argv[1]) != number) continue;
        tap_failure = NULL;
        tests[number - 1].run();
        fprintf(report, "%s %d - %s\n", tap_failure ? "not ok" : "ok", number, tests[number - 1].name);
        if (tap_failure) fprintf(report, "# expected %s\n", tap_failure);
        fflush(report);
    }
    return fclose(report) != 0;
}

#endif
