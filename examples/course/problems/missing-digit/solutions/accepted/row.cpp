#include <numeric>

int missing_digit(const int row[9]) {
    return 45 - std::accumulate(row, row + 9, 0);
}
