package _judge_;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectIteration;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs one test of JUnit 5, and tells the judge how it went.
 *
 * <p>Arguments: FRAMEWORK FILE NAME PART PARTS. With no FILE it only starts. The result goes to a
 * file, after a key that is read and deleted before any of the student's code runs.
 */
public final class RunTest implements TestExecutionListener {
    private static final int MOST_FRAMES = 10;

    private String outcome = "absent\n";
    private boolean hasFailed = false;

    public static void main(String[] arguments) throws Exception {
        Path keyFile = Paths.get(".judge-key");
        String key = new String(Files.readAllBytes(keyFile), StandardCharsets.UTF_8);
        Files.delete(keyFile);
        OutputStream channel = new FileOutputStream(".judge-result", true);
        Launcher launcher = LauncherFactory.create();
        channel.write((key + " started\n").getBytes(StandardCharsets.UTF_8));
        if (arguments[1].isEmpty()) {
            return;
        }

        RunTest listener = new RunTest();
        try {
            List<DiscoverySelector> selectors =
                    selectors(arguments[2], Integer.parseInt(arguments[3]), Integer.parseInt(arguments[4]));
            launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(selectors).build(), listener);
        } catch (Throwable thrown) {
            listener.fail(thrown);
        }
        channel.write((key + " " + listener.outcome).getBytes(StandardCharsets.UTF_8));
        // No shutdown hook or thread of the student's gets a last word.
        Runtime.getRuntime().halt(0);
    }

    private static List<DiscoverySelector> selectors(String name, int part, int parts) throws Exception {
        int dot = name.lastIndexOf('.');
        Class<?> tests = Class.forName(name.substring(0, dot), false, RunTest.class.getClassLoader());
        String wanted = name.substring(dot + 1);
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Method method :
                ReflectionSupport.findMethods(tests, it -> it.getName().equals(wanted), HierarchyTraversalMode.TOP_DOWN)) {
            DiscoverySelector whole = selectMethod(tests, method);
            selectors.add(parts > 1 ? selectIteration(whole, part) : whole);
        }
        return selectors;
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        settle("skipped\n" + reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            settle("skipped\n");
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(result.getThrowable().orElse(new AssertionError()));
        } else if (test.isTest() && !hasFailed) {
            outcome = "passed\n";
        }
    }

    /** Also prints the frames of the tests and the student, without those of libraries. */
    private void fail(Throwable thrown) {
        if (hasFailed) {
            return;
        }
        System.err.println(thrown);
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            boolean isLibrary = frame.getClassName().matches("(java|jdk|sun|org[.]junit|_judge_)[.].*");
            if (!isLibrary && shown++ < MOST_FRAMES) {
                System.err.println("\tat " + frame);
            }
        }
        settle(thrown instanceof AssertionError ? "failed\n" + thrown.getMessage() : "error\n" + thrown);
    }

    /** The first failure counts. */
    private void settle(String failure) {
        if (!hasFailed) {
            hasFailed = true;
            outcome = failure;
        }
    }
}
