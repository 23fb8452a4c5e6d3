package dev.airdock.server.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.server.http.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotePathTest {
    @Test
    void takesAPathAsPeopleTypeIt() {
        assertThat(NotePath.of(" reports // Ventes & coûts 売上 ")).isEqualTo("/reports/Ventes & coûts 売上");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/reports/", "/a/../b", "/.git/config", "/a\nb", "/a%2Fb", "/a+b", "/a\\b"})
    void refusesWhatZeppelinWouldMisplace(String path) {
        assertThatThrownBy(() -> NotePath.of(path)).isInstanceOf(Refusal.class).hasMessageStartingWith("path: ");
    }

    @Test
    void countsANameInBytes() {
        assertThatThrownBy(() -> NotePath.of("売".repeat(80))).hasMessageContaining("too long");
    }
}
