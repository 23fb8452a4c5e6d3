package dev.airdock.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.deploy.worker.Worker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts Spark's worker once a master leads. One that starts sooner is turned away, tries again only after 5 to 15
 * seconds, and in the end exits.
 */
public final class WorkerProcess {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerProcess.class);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int ANSWER_MILLIS = 2000;
    // A master announces its election only to the workers that it already knows.
    private static final int POLL_MILLIS = 200;

    private WorkerProcess() {}

    /** The first argument is the masters' web UIs, with commas between them. The rest are the worker's. */
    public static void main(String[] arguments) throws InterruptedException {
        List<URI> masters =
                Stream.of(arguments[0].split(",", -1)).map(URI::create).toList();
        LOG.info("Waiting for one of {} to lead", masters);
        while (masters.stream().noneMatch(WorkerProcess::leads)) {
            Thread.sleep(POLL_MILLIS);
        }
        Worker.main(Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    /** A leader takes workers while it is still recovering. */
    private static boolean leads(URI master) {
        try {
            URLConnection connection = master.resolve("json/").toURL().openConnection();
            connection.setConnectTimeout(ANSWER_MILLIS);
            connection.setReadTimeout(ANSWER_MILLIS);
            try (InputStream body = connection.getInputStream()) {
                return !JSON.readTree(body).path("status").asText("STANDBY").equals("STANDBY");
            }
        } catch (IOException e) {
            LOG.debug("No answer from {}", master, e);
            return false;
        }
    }
}
