package dev.airdock.core.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PropertiesFileTest {
    @Test
    void anyTextReadsBackAsItself() throws IOException {
        Map<String, String> values = Map.of("a b=c", " x\ny=z\\", "#key", "caf\u00e9 \u2603\r", "empty", "");
        assertThat(Rings.properties(PropertiesFile.of(values))).isEqualTo(values);
    }

    @Test
    void linesAreSortedAndUndated() {
        assertThat(PropertiesFile.of(Map.of("b", 2, "c", true, "a", "1"))).isEqualTo("a=1\nb=2\nc=true\n");
    }
}
