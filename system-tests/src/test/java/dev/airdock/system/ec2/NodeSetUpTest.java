package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What user data makes of a machine. The cluster's last bootstrap script fails, so no engine ever starts. */
class NodeSetUpTest {
    private static final String MOUNTED = "findmnt --noheadings --output FSROOT /var/lib/airdock";

    private static JsonNode creation;
    private static Emulator emulator;
    private static Installation installation;

    /** A real node's, whose token is spent. It takes a machine as far as fetching the agent. */
    private static String userData;

    @BeforeAll
    static void createACluster() throws Exception {
        BootedInstance.assumePossible();
        emulator = new Emulator();
        installation = emulator.installation();
        installation.up();
        try (Fleet fleet = new Fleet(emulator.account)) {
            JsonNode operation =
                    installation.api().call("PUT", "/clusters/doomed", """
                    {"name": "doomed", "provider": "ec2", "subnets": ["%s"],
                     "bootstrap": ["echo first, as $(id -un)", "ls /var/lib/airdock; echo no such package >&2; exit 3"],
                     "nodeGroups": [{"name": "main", "instanceType": "c5.large", "count": 1, "services": ["cassandra"]}]}
                    """.formatted(emulator.account.subnets.get(0)));
            userData = await().atMost(Installation.PATIENCE)
                    .until(() -> fleet.machines().stream().findFirst(), Optional::isPresent)
                    .orElseThrow()
                    .userData;
            creation = installation.api().ended(operation);
        }
    }

    @AfterAll
    static void stop() throws Exception {
        try (Emulator unused = emulator) {
            if (installation != null) {
                installation.close();
            }
        }
    }

    @Test
    void aFailedBootstrapScriptFailsTheOperationWithItsOutputBeforeAnyEngine() {
        assertThat(creation.get("state").asString())
                .as(creation::toPrettyString)
                .isEqualTo("FAILED");
        assertThat(creation.get("error").asString())
                .contains("Bootstrap script 2 on main-1 exited with status 3", "agent\n", "no such package")
                .doesNotContain("services");
    }

    @Test
    void onXenABlankVolumeIsFormattedAndASpentTokenGetsNoAgent() throws Exception {
        try (BootedInstance xen = instance(false, userData)) {
            xen.powerOn();

            assertThat(xen.awaitSetUp()).isEqualTo(1);
            assertThat(xen.run(MOUNTED)).endsWith(uuid(xen, "/dev/xvdf"));
            Matcher token = Pattern.compile("Airdock-Enrolment: (\\w+)").matcher(userData);
            assertThat(token.find()).isTrue();
            assertThat(xen.console())
                    .contains("set-up failed while fetching the agent", "its token is spent")
                    .doesNotContain(token.group(1));
        }
    }

    @Test
    void onNitroAFileSystemIsKeptAndFoundAgainUnderAnotherName() throws Exception {
        String kept = UUID.randomUUID().toString();
        try (BootedInstance nitro = instance(true, userData)) {
            Path instanceStore = nitro.attach("nvme0n1");
            Process format = new ProcessBuilder(
                            "/sbin/mkfs.ext4", "-qFU", kept, nitro.volume().toString())
                    .start();
            assertThat(format.waitFor()).isZero();
            nitro.powerOn();
            nitro.awaitSetUp();
            assertThat(nitro.run(MOUNTED)).endsWith(kept);

            nitro.shutDown();
            nitro.renumberVolume("nvme2n1");
            nitro.powerOn();

            await().untilAsserted(() -> assertThat(nitro.run(MOUNTED)).endsWith(kept));
            assertThat(uuid(nitro, "/dev/nvme2n1")).isEqualTo(kept);
            assertThat(Files.readAllBytes(instanceStore)).containsOnly(0);
        }
    }

    @Test
    void aPartitionedVolumeIsLeftAsItIs() throws Exception {
        try (BootedInstance xen = instance(false, userData)) {
            byte[] disk = Files.readAllBytes(xen.volume());
            // An MBR whose one partition, of Linux's type, has 4096 sectors from sector 2048.
            byte[] entry = HexFormat.of().parseHex("00000000830000000008000000100000");
            System.arraycopy(entry, 0, disk, 446, entry.length);
            disk[510] = 0x55;
            disk[511] = (byte) 0xAA;
            Files.write(xen.volume(), disk);
            xen.powerOn();

            assertThat(xen.awaitSetUp()).isEqualTo(1);
            assertThat(xen.console()).contains("set-up failed while mounting the data volume", "left as it is");
            assertThat(Arrays.mismatch(Files.readAllBytes(xen.volume()), disk)).isEqualTo(-1);
        }
    }

    @Test
    void aControlPlaneWithAnotherAuthorityIsAskedNothing() throws Exception {
        String other = userData.replaceFirst("\nfingerprint='\\w+'", "\nfingerprint='" + "0".repeat(64) + "'");
        try (BootedInstance instance = instance(true, other)) {
            instance.powerOn();

            await().atMost(Installation.PATIENCE)
                    .until(
                            instance::console,
                            console -> console.contains("does not show") || console.contains("failed"));
            assertThat(instance.console())
                    .contains("does not show the control plane's certificate authority")
                    .doesNotContain("curl");
        }
    }

    private static BootedInstance instance(boolean nitro, String script) throws IOException {
        return new BootedInstance(new Hardware("127.0.0.2", 4096, nitro, false), script);
    }

    private static String uuid(BootedInstance instance, String device) throws Exception {
        return instance.run("blkid --probe --match-tag UUID --output value " + device);
    }
}
