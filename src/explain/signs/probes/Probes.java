package _judge_;

import java.lang.management.ManagementFactory;

/** What the probes in a copy of a program call. */
public final class Probes {
    private static final int MOST_PROBES = 4096;
    private static final int MANY_TURNS = 10_000;

    private static final long[] entered = new long[MOST_PROBES];
    private static final long[] turns = new long[MOST_PROBES];
    private static long now = 0;
    private static long allTurns = 0;

    public static void enter(int probe) {
        entered[probe] = now;
        turns[probe] = 0;
    }

    /** Ends the program in a loop that it has not left for `stay_ms`. */
    public static void turn(int probe, long stay_ms) {
        if (allTurns++ % 4096 == 0) {
            now = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000;
        }
        if (++turns[probe] > MANY_TURNS && now - entered[probe] > stay_ms) {
            System.err.println("\njudge: probe " + probe);
            Runtime.getRuntime().halt(1);
        }
    }
}
