// The xor of 1 to 9 is 1. In the wrong row and column it is off by (wrong xor right).
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class XorLines {
    private static int nextDigit(BufferedReader in) throws IOException {
        for (int letter = in.read(); letter >= 0; letter = in.read()) {
            if (Character.isDigit(letter)) return letter - '0';
        }
        throw new IOException("the input ends too soon");
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int cases = Integer.parseInt(in.readLine().trim());
        for (int id = 1; id <= cases; id++) {
            int[][] grid = new int[9][9];
            int[] rows = new int[9];
            int[] columns = new int[9];
            for (int row = 0; row < 9; row++) {
                for (int col = 0; col < 9; col++) {
                    grid[row][col] = nextDigit(in);
                    rows[row] ^= grid[row][col];
                    columns[col] ^= grid[row][col];
                }
            }
            int row = 0;
            int col = 0;
            while (rows[row] == 1) row++;
            while (columns[col] == 1) col++;
            int digit = grid[row][col] ^ rows[row] ^ 1;
            System.out.println(
                    "Case #" + id + ": (" + (row + 1) + "," + (col + 1) + "," + digit + ")");
        }
    }
}
