// Reads 81 characters instead of 81 integers.
#include <iostream>
#include <set>

int main() {
    std::set<char> units[27];
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) {
            char cell = '0';
            std::cin >> cell;
            if (cell < '1' || cell > '9') continue;
            for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) units[unit].insert(cell);
        }
    }
    bool ok = true;
    for (const auto &unit : units) ok = ok && unit.size() == 9;
    std::cout << (ok ? "Yes" : "No") << '\n';
}
