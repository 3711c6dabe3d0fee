int box_of(int row, int column) {
    return row / 3 * 3 + column / 3;
}
