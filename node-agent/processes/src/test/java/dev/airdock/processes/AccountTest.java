package dev.airdock.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AccountTest {
    @Test
    void aPortIsVouchedForOnlyWhileThatUserListensOnIt() throws IOException {
        Account me = new Account("me", (int) Files.getAttribute(Path.of("/proc/self"), "unix:uid"));
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();

            assertThat(me.listensAloneOn(port)).isTrue();
            assertThat(new Account("another", me.uid() + 1).listensAloneOn(port))
                    .isFalse();
        }
        assertThat(me.listensAloneOn(port)).isFalse();
    }

    @Test
    void aMissingUserIsNamed() {
        assertThatThrownBy(() -> Account.named("airdock-nobody")).hasMessageContaining("no user airdock-nobody");
    }
}
