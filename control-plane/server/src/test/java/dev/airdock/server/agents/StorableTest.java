package dev.airdock.server.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.protocol.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;

class StorableTest {
    @Test
    void aMessageLosesItsNulsAndNothingElse() {
        for (String text : List.of("a\0b", "\\\0", "\\u0000", "\\\\u0000", "\"\\u0000\0\\")) {
            assertThat(Wire.read(Storable.json(Wire.write(text)), String.class)).isEqualTo(Storable.text(text));
        }
    }
}
