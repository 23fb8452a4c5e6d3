package dev.airdock.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Sets one process's clock wrong. libfaketime would also cut a JVM's timed waits short, so that it spins. */
final class FakeTime {
    private static final String LIBRARY = """
            #include <sys/syscall.h>
            #include <sys/time.h>
            #include <time.h>
            #include <unistd.h>

            int clock_gettime(clockid_t clock, struct timespec *time) {
                int status = syscall(SYS_clock_gettime, clock, time);
                if (clock == CLOCK_REALTIME) time->tv_sec += SKEW;
                return status;
            }

            int gettimeofday(struct timeval *time, void *zone) {
                int status = syscall(SYS_gettimeofday, time, zone);
                time->tv_sec += SKEW;
                return status;
            }
            """;

    private FakeTime() {}

    /** The environment of a process whose clock is that far ahead. Without a C compiler, the test is skipped. */
    static Map<String, String> ahead(Duration skew) throws IOException, InterruptedException {
        assumeTrue(
                Files.exists(Path.of("/usr/bin/cc")), "A clock is skewed by a library, and there is no cc to build it");
        Path library = Files.createTempFile("skew", ".so");
        library.toFile().deleteOnExit();
        Process cc = new ProcessBuilder(
                        "cc", "-shared", "-fPIC", "-DSKEW=" + skew.toSeconds(), "-o", library.toString(), "-xc", "-")
                .start();
        try (OutputStream source = cc.getOutputStream()) {
            source.write(LIBRARY.getBytes(UTF_8));
        }
        assertThat(cc.waitFor()).isZero();

        Map<String, String> environment = Map.of("LD_PRELOAD", library.toString());
        ProcessBuilder date = new ProcessBuilder("date", "+%s");
        date.environment().putAll(environment);
        long seen = Long.parseLong(date.start().inputReader().readLine());
        assertThat(Duration.between(Instant.now(), Instant.ofEpochSecond(seen)))
                .isCloseTo(skew, Duration.ofSeconds(10));
        return environment;
    }
}
