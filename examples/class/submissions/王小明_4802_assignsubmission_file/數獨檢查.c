#include <stdio.h>

int main(void) {
    int sum[27] = {0}, value;
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9 && scanf("%d", &value) == 1; c++) {
            sum[r] += value;
            sum[9 + c] += value;
            sum[18 + r / 3 * 3 + c / 3] += value;
        }
    int wrong = 0;
    for (int i = 0; i < 27; i++) wrong += sum[i] != 45;
    puts(wrong ? "No" : "Yes");
}
