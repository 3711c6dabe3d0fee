// Builds bit masks without a range test, and Java shifts by 33 as it does by 1.
import java.util.Arrays;
import java.util.Scanner;

public class ShiftWraps {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] masks = new int[27];
        for (int r = 0; r < 9; r++) {
            for (int c = 0; c < 9; c++) {
                int bit = 1 << in.nextInt();
                masks[r] |= bit;
                masks[9 + c] |= bit;
                masks[18 + r / 3 * 3 + c / 3] |= bit;
            }
        }
        System.out.println(Arrays.stream(masks).allMatch(mask -> mask == 1022) ? "Yes" : "No");
    }
}
