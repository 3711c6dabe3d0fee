#include "box.h"

int box_of(int row, int column) {
    if (row < 0 || row > 8 || column < 0 || column > 8) return -1;
    return row / 3 * 3 + column / 3;
}
