// Every value is a digit, and no two equal cells share a row, a column or a box.
#include <iostream>

int main() {
    int cells[81];
    bool ok = true;
    for (int &value : cells) {
        std::cin >> value;
        if (value < 1 || value > 9) ok = false;
    }
    for (int a = 0; a < 81; a++) {
        for (int b = a + 1; b < 81; b++) {
            bool same_row = a / 9 == b / 9;
            bool same_column = a % 9 == b % 9;
            bool same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
            if (cells[a] == cells[b] && (same_row || same_column || same_box)) ok = false;
        }
    }
    std::cout << (ok ? "Yes" : "No") << '\n';
}
