// Gives each digit a prime: only 1 to 9, once each, multiply to the product of all nine.
import java.util.Arrays;
import java.util.Scanner;

public class PrimeProducts {
    private static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19, 23};
    private static final long ALL_PRIMES = 223092870L;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long[] products = new long[27];
        Arrays.fill(products, 1);
        for (int row = 0; row < 9; row++) {
            for (int col = 0; col < 9; col++) {
                int value = in.nextInt();
                int factor = value >= 1 && value <= 9 ? PRIMES[value - 1] : 0;
                products[row] *= factor;
                products[9 + col] *= factor;
                products[18 + row / 3 * 3 + col / 3] *= factor;
            }
        }
        boolean ok = Arrays.stream(products).allMatch(product -> product == ALL_PRIMES);
        System.out.println(ok ? "Yes" : "No");
    }
}
