package dev.airdock.core.runs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FailureCauseTest {
    private static final String SHUTDOWN = "27/01/01 10:00:09 INFO ShutdownHookManager: Shutdown hook called\n";

    @Test
    void quotesWhatEndedTheMainThreadWithItsRootAndNotWhatWasSurvived() {
        assertThat(cause("""
                        27/01/01 10:00:00 WARN TaskSetManager: Lost task 0.0
                        Caused by: java.io.IOException: survived
                        Exception in thread "main" java.lang.IllegalStateException: no orders
                        \tat Main.main(Main.java:3)
                        Caused by: java.io.UncheckedIOException: between
                        Caused by: java.io.FileNotFoundException: orders.csv
                        \t... 3 more
                        """))
                .isEqualTo("java.lang.IllegalStateException: no orders\n"
                        + "Caused by: java.io.FileNotFoundException: orders.csv");
    }

    @Test
    void quotesPythonsLastException() {
        assertThat(cause("""
                        Traceback (most recent call last):
                          File "job.py", line 2, in <module>
                        KeyError: 'day'

                        During handling of the above exception, another exception occurred:

                        Traceback (most recent call last):
                          File "job.py", line 4, in <module>
                        ValueError: level ERROR is unknown
                        """)).isEqualTo("ValueError: level ERROR is unknown");
    }

    @Test
    void looksThroughPy4jToJavasException() {
        assertThat(cause("""
                        Traceback (most recent call last):
                          File "job.py", line 2, in <module>
                        py4j.protocol.Py4JJavaError: An error occurred while calling o31.csv.
                        : java.nio.file.AccessDeniedException: s3a://other/x
                        \tat org.apache.hadoop.fs.s3a.S3AUtils.translateException(S3AUtils.java:255)
                        """)).isEqualTo("java.nio.file.AccessDeniedException: s3a://other/x");
    }

    @Test
    void otherwiseQuotesSparkSubmitsErrorOrTheLastWordsThatAreNoChatter() {
        assertThat(cause("Error: Failed to load class Absent.\nRun with --help\n"))
                .isEqualTo("Error: Failed to load class Absent.");
        assertThat(cause("reading\nusage: job DAY\n")).isEqualTo("usage: job DAY");
        assertThat(cause("x".repeat(9000) + "\n")).hasSize(501);
        assertThat(FailureCause.of(2, SHUTDOWN.lines().toList())).isEqualTo("The driver exited with code 2.");
    }

    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void isNotHeldUpByRowsOfNumbers() {
        String rows = ("12345,".repeat(600) + " ").repeat(4) + "\n";
        assertThat(cause(rows + "usage: job DAY\n")).isEqualTo("usage: job DAY");
        assertThat(cause("Traceback (most recent call last):\nKeyError: 'day'\n" + rows))
                .isEqualTo("KeyError: 'day'");
    }

    private static String cause(String output) {
        return FailureCause.of(1, (output + SHUTDOWN).lines().toList()).replace("The driver exited with code 1: ", "");
    }
}
