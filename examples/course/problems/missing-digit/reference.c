#include "row.h"

int missing_digit(const int row[9]) {
    int rest = 45;
    for (int i = 0; i < 9; i++) rest -= row[i];
    return rest;
}
