package dev.airdock.core.machines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.protocol.AgentConfig;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Wire;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UserDataTest {
    private static final UUID NODE = UUID.randomUUID();
    private static final List<URI> PLANES = List.of(URI.create("wss://10.0.0.5:7421"), URI.create("wss://[fd00::5]"));

    @Test
    void isTheSameForTheSameNodeAndWellWithinTheLimit() {
        assertThat(script(PLANES, "token")).isEqualTo(script(PLANES, "token")).hasSizeLessThan(12 << 10);
    }

    @Test
    void valuesReachTheShellAsTheyWere() throws Exception {
        String token = "it's $(echo run) `echo run` \"\\ $HOME";
        String script = script(PLANES, token);
        // Only the assignments are run: the steps are for an instance.
        String assignments = script.substring(0, script.indexOf("\nset -"));
        Process shell = new ProcessBuilder(
                        "bash", "-c", assignments + "\nprintf '%s\\n' \"$config\" \"${control_planes[@]}\"")
                .start();

        List<String> lines = shell.inputReader(UTF_8).lines().toList();

        assertThat(Wire.read(lines.get(0), AgentConfig.class).enrolmentToken()).isEqualTo(new Secret(token));
        assertThat(lines.subList(1, lines.size())).containsExactly("10.0.0.5:7421", "[fd00::5]:443");
    }

    @Test
    void tooManyAddressesAreRefusedByName() {
        assertThatThrownBy(() -> script(Collections.nCopies(400, PLANES.get(0)), "token"))
                .hasMessageContainingAll("16 KB", "airdock.agents.urls");
    }

    private static String script(List<URI> planes, String token) {
        return UserData.script(NODE, new MachineRequest.Enrolment(planes, "ab12", new Secret(token)));
    }
}
