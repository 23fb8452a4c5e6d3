package dev.airdock.server.runtimes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.server.Mirror;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class RuntimeSettingsTest {

    @Test
    void aChecksumIsNeverTakenInTheClearOrFromTheArchivesOwnHost() {
        assertThatThrownBy(() -> bind("checksums", "http://mirror.invalid/"))
                .rootCause()
                .hasMessageContaining("https");
        assertThatThrownBy(() -> bind("zeppelin.archive", "https://mirror.invalid/z.tgz"))
                .rootCause()
                .hasMessageContaining("a path below the mirror");
        assertThat(bind("mirrors", "http://mirror.invalid/").checksums()).hasHost("archive.apache.org");
    }

    @Test
    void aPinnedChecksumIsUsedWithoutAskingApache() throws IOException {
        String pinned = "ab".repeat(64);
        RuntimeSettings settings = bind("pyspark.sha512", pinned, "checksums", Mirror.SHARED.url("nothing"));

        assertThat(new Apache(settings).sha512(Distribution.PYSPARK)).isEqualTo(pinned);
        assertThatThrownBy(() -> bind("pyspark.sha512", "abc")).rootCause().hasMessageContaining("128 hex digits");
    }

    static RuntimeSettings bind(String... namesAndValues) {
        MapConfigurationPropertySource source = new MapConfigurationPropertySource();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            source.put("airdock.runtimes." + namesAndValues[i], namesAndValues[i + 1]);
        }
        return new Binder(source).bindOrCreate("airdock.runtimes", RuntimeSettings.class);
    }
}
