package _judge_;

import java.io.IOException;
import java.io.InputStream;
import java.util.Scanner;

/** A console, for a program whose input is a file. */
public final class Console {
    /** Gives out one word at a time, so that no reader takes input that the next one needs. */
    public static final InputStream IN = new InputStream() {
        @Override
        public int read() throws IOException {
            return System.in.read();
        }

        @Override
        public int read(byte[] buffer, int start, int most) throws IOException {
            int count = 0;
            int last = 0;
            while (count < most && last != '\n' && !(last == ' ' && isWordNext())) {
                last = read();
                if (last < 0) {
                    return count == 0 ? -1 : count;
                }
                buffer[start + count++] = (byte) last;
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            System.in.close();
        }
    };

    private static boolean hasPaused;

    /** The scanner itself or, once, if it has nothing left for this read, one that has. */
    public static Scanner pause(Scanner scanner, String read) {
        boolean hasInput = read.equals("nextLine") ? scanner.hasNextLine() : scanner.hasNext();
        if (hasInput || hasPaused) {
            return scanner;
        }
        hasPaused = true;
        return new Scanner("0\n");
    }

    /** For what has a method of the same name, and is no scanner. */
    public static <T> T pause(T other, String read) {
        return other;
    }

    private static boolean isWordNext() throws IOException {
        System.in.mark(1);
        int next = System.in.read();
        System.in.reset();
        return next > ' ';
    }
}
