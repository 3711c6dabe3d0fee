public class Cell {
    private final int row;
    private final int column;

    public Cell(int row, int column) {
        this.row = row;
        this.column = column;
    }

    public boolean sees(Cell other) {
        boolean sharesBox = row / 3 == other.row / 3 && column / 3 == other.column / 3;
        boolean isItself = row == other.row && column == other.column;
        return !isItself && (row == other.row || column == other.column || sharesBox);
    }
}
