import java.util.Arrays;

public class Row {
    static int missingDigit(int[] row) {
        return 45 - Arrays.stream(row).sum();
    }
}
