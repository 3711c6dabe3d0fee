// Tries every digit in every cell until the whole grid is a solution.
#include <array>
#include <iostream>

using Grid = std::array<int, 81>;

static bool solved(const Grid &grid) {
    bool seen[27][10] = {};
    for (int cell = 0; cell < 81; cell++) {
        int row = cell / 9, col = cell % 9;
        for (int unit : {row, 9 + col, 18 + row / 3 * 3 + col / 3}) {
            if (seen[unit][grid[cell]]) return false;
            seen[unit][grid[cell]] = true;
        }
    }
    return true;
}

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int id = 1; id <= cases; id++) {
        Grid grid{};
        for (int &value : grid) {
            char letter = '|';
            while (std::cin >> letter && (letter == '|' || letter == '-')) continue;
            value = letter - '0';
        }
        for (int cell = 0; cell < 81; cell++) {
            Grid changed = grid;
            for (int digit = 1; digit <= 9; digit++) {
                changed[cell] = digit;
                if (solved(changed))
                    std::cout << "Case #" << id << ": (" << cell / 9 + 1 << ','
                              << cell % 9 + 1 << ',' << digit << ")\n";
            }
        }
    }
}
