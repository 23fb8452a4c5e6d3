package dev.airdock.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class EventMaskTest {
    private static final String MASK = "*********(redacted)";

    @Test
    void takesNamedSecretsAndSecretPropertiesWhateverTheUserHasSparkMask() {
        SparkConf conf = new SparkConf(false)
                .set("spark.redaction.regex", "nothing")
                .set("spark.authenticate.secret", "from-the-conf")
                .set("spark.app.name", "an ordinary name");
        Map<String, String> environment =
                Map.of("AIRDOCK_SECRETS", "PG PIN", "PG", "from-the-shell\n", "PIN", "1234", "HOME", "/home/someone");

        assertThat(EventMask.of(conf, environment)
                        .apply("{\"a\":\"from-the-conf, from-the-shell, 1234, an ordinary name, /home/someone\"}"))
                .isEqualTo("{\"a\":\"" + MASK + ", " + MASK + ", 1234, an ordinary name, /home/someone\"}");
    }

    @Test
    void findsASecretThatJsonEscapes() throws IOException {
        String secret = "pa\"ss\\wörd\n{of two lines}";
        ObjectMapper json = new ObjectMapper();

        String masked = new EventMask(Stream.of(secret)).apply(json.writeValueAsString(Map.of("q", "x \"" + secret)));

        assertThat(json.readTree(masked).get("q").asText()).isEqualTo("x \"" + MASK);
    }

    @Test
    void leavesNamesAndNumbersWhole() {
        assertThat(new EventMask(Stream.of("17988358", "Timestamp"))
                        .apply("{\"Timestamp\":1798835885450,\"list\":[\"17988358\"]}"))
                .isEqualTo("{\"Timestamp\":1798835885450,\"list\":[\"" + MASK + "\"]}");
    }

    @Test
    void cutsNoEscapeInTwo() {
        assertThat(new EventMask(Stream.of("nightfall")).apply("{\"q\":\"$1\\nightfall \\tnightfall\"}"))
                .isEqualTo("{\"q\":\"$1\\nightfall \\t" + MASK + "\"}");
    }
}
