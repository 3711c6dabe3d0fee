package _judge_;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/** Java 25's java.lang.IO, for an older JDK. */
public final class IO {
    private static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    public static void print(Object value) {
        System.out.print(value);
        System.out.flush();
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void println() {
        System.out.println();
    }

    public static String readln() {
        try {
            return INPUT.readLine();
        } catch (IOException cause) {
            throw new IOError(cause);
        }
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
