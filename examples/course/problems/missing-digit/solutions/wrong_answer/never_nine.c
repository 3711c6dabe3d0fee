int missing_digit(const int row[9]) {
    int seen[10] = {0};
    for (int i = 0; i < 9; i++) seen[row[i]] = 1;
    for (int digit = 1; digit < 9; digit++) {
        if (!seen[digit]) return digit;
    }
    return 0;
}
