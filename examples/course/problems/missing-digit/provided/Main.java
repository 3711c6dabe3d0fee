import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        int[] row = new Scanner(System.in).tokens().mapToInt(Integer::parseInt).toArray();
        System.out.println(Row.missingDigit(row));
    }
}
