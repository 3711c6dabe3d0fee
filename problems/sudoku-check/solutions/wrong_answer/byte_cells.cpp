// Keeps each number in one byte, where 257 becomes 1.
#include <bitset>
#include <iostream>

int main() {
    std::bitset<256> units[27];
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) {
            int number = 0;
            std::cin >> number;
            auto cell = static_cast<unsigned char>(number);
            for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) units[unit].set(cell);
        }
    }
    bool ok = true;
    for (const auto &unit : units) ok = ok && unit == std::bitset<256>("1111111110");
    std::cout << (ok ? "Yes" : "No") << '\n';
}
