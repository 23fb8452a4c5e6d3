package dev.airdock.server.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.MachineRequest;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.ObjectAccess;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import dev.airdock.server.ServerTest;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.storage.Runtimes;
import dev.airdock.server.vault.Digest;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.springframework.beans.factory.annotation.Autowired;

/** Plays agents against the real endpoint, over TLS that only the installation's authority can pass. */
class AgentEndpointTest extends ServerTest {
    private final String name = unique("agents");
    private final Secret key = Secret.generate();
    private final BlockingQueue<ToAgent> received = new LinkedBlockingQueue<>();
    private List<MachineRequest> machines;
    private HttpClient client;

    @Autowired
    Clusters clusters;

    @Autowired
    Runtimes runtimes;

    @Autowired
    Turns turns;

    @Autowired
    Reception reception;

    @Autowired
    Replicas replicas;

    @BeforeEach
    void createCluster() throws Exception {
        api("PUT", "/clusters/" + name, spec(name, 2));
        List<UUID> nodes = clusters.named(name).nodes().stream().map(Node::id).toList();
        await().until(() -> provider.requests.keySet().containsAll(nodes));
        machines = nodes.stream().map(provider.requests::get).toList();

        byte[] authority = jdbc.sql("select certificate from authority")
                .query(byte[].class)
                .single();
        assertThat(machines.get(0).enrolment().authorityFingerprint()).isEqualTo(Digest.of(authority));
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "ca", CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(authority)));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        client = HttpClient.newBuilder().sslContext(tls).build();
    }

    @AfterEach
    void deleteCluster() {
        ended(api("DELETE", "/clusters/" + name + "?confirm=" + name, "").at("/id"));
    }

    @Test
    void aTokenEnrolsOneKeyWhichMayComeAgain() {
        connect(0, key, token(0)).abort();
        connect(0, key, token(0)).abort();

        assertRefused(() -> connect(0, Secret.generate(), token(0)));
    }

    @Test
    void neitherTheTokenNorTheKeyOfOneNodeSpeaksForAnother() {
        connect(0, key, token(0)).abort();

        assertRefused(() -> connect(1, key, token(0)));
    }

    @Test
    void aNodeIsReachableOnlyWhileItsAgentIsConnected() {
        WebSocket socket = connect(0, key, token(0));
        report(socket);
        await().until(() ->
                api("GET", "/clusters/" + name, "").at("/nodes/0/agentPid").equals("42"));

        socket.sendText(Wire.write(new FromAgent.Heartbeat(new HostFigures(0.5, 100, 1, 2))), true)
                .join();
        await().until(() -> api("GET", "/clusters/" + name, "")
                        .json()
                        .at("/nodes/0/figures/memoryUsedMiB")
                        .asInt(0)
                == 100);

        socket.abort();
        await().until(() ->
                api("GET", "/clusters/" + name, "").at("/nodes/0/health").equals("UNREACHABLE"));
    }

    @Test
    void anAgentOfAnotherReleaseShowsAsOutdatedAndHearsOfItsTurns() throws Exception {
        WebSocket socket = connect(0, key, token(0));
        UUID node = machines.get(0).nodeId();
        report(socket);
        socket.sendText(Wire.write(new FromAgent.Release("older", null)), true).join();
        await().until(() ->
                api("GET", "/clusters/" + name, "").at("/nodes/0/agentOutdated").equals("true"));

        String version = replicas.agreedVersion().orElseThrow();
        assertThat(turns.upgrade(node, version)).isTrue();
        assertThat(turns.upgrade(node, version)).as("to a second replica").isFalse();
        assertThat(next(ToAgent.Upgrade.class).version()).isEqualTo(version);
        ToAgent.EndHung hung = new ToAgent.EndHung(Service.CASSANDRA, 7);
        assertThat(turns.endHung(node, hung)).isTrue();
        assertThat(next(ToAgent.EndHung.class)).isEqualTo(hung);
        assertThat(turns.fleet().get(node)).extracting("upgradeTo", "ending").containsExactly(version, hung);
        assertThat(turns.upgrade(node, null) && turns.endHung(node, null)).isTrue();

        socket.sendText(Wire.write(new FromAgent.Release(version, null)), true).join();
        await().until(() ->
                api("GET", "/clusters/" + name, "").at("/nodes/0/agentOutdated").equals("false"));
    }

    @Test
    void noReleaseIsAgreedWhileAReplicaOfAnotherRuns() {
        jdbc.sql("insert into replica values (gen_random_uuid(), 'another', now())")
                .update();
        assertThat(replicas.agreedVersion()).isEmpty();

        jdbc.sql("update replica set seen_at = now() - interval '2 minutes' where agent_version = 'another'")
                .update();
        assertThat(replicas.agreedVersion()).isPresent();
    }

    @Test
    void aNodeGetsUrlsForItsOwnRuntimesAndNothingElse() throws Exception {
        WebSocket socket = connect(0, key, token(0));
        report(socket);
        report(connect(1, Secret.generate(), token(1)));
        next(ToAgent.Assign.class);
        String runtime = runtimes.current().get(0).key();

        Secret url = url(socket, ObjectAccess.Method.GET, runtime);

        assertThat(client.send(
                                HttpRequest.newBuilder(URI.create(url.reveal())).build(),
                                HttpResponse.BodyHandlers.ofString())
                        .body())
                .isEqualTo("an archive");
        assertThat(url(socket, ObjectAccess.Method.PUT, runtime)).isNull();
        assertThat(url(socket, ObjectAccess.Method.GET, "backups/another/cluster.zip"))
                .isNull();
    }

    @Test
    @DisabledIfSystemProperty(
            named = "airdock.shaken",
            matches = ".+",
            disabledReason = "A repeated step makes a further generation")
    void anAgentThatComesBackHearsItsAssignmentAgainOnlyIfItMayLackIt() throws Exception {
        WebSocket socket = connect(0, key, token(0));
        report(socket);
        report(connect(1, Secret.generate(), token(1)));
        long generation = next(ToAgent.Assign.class).assignment().generation();
        report(socket, 42, generation);
        // It is answered only once the report is stored.
        url(socket, ObjectAccess.Method.GET, "none");
        socket.abort();

        received.clear();
        socket = connect(0, key, token(0));
        report(socket, 42, generation);
        await().until(() -> received.stream().anyMatch(ToAgent.Drive.class::isInstance));
        assertThat(received).noneMatch(ToAgent.Assign.class::isInstance);
        url(socket, ObjectAccess.Method.GET, "none");
        socket.abort();

        report(connect(0, key, token(0)), 43, 0);
        assertThat(next(ToAgent.Assign.class).assignment().generation()).isEqualTo(generation);
    }

    @Test
    void connectionsThatSayNothingKeepNoAgentOut() throws Exception {
        URI url = machines.get(0).enrolment().controlPlanes().get(0);
        List<Socket> idle = new ArrayList<>();
        try {
            for (int i = 0; i < 100; i++) {
                idle.add(new Socket(url.getHost(), url.getPort()));
            }
            assertThat(url(connect(0, key, token(0)), ObjectAccess.Method.GET, "none"))
                    .isNull();
            idle.get(0).setSoTimeout(1);
            assertThatThrownBy(idle.get(0).getInputStream()::read)
                    .as("still open")
                    .isInstanceOf(SocketTimeoutException.class);
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    @Test
    void ofTwoKeysInOneBatchATokenEnrolsTheFirst() {
        List<Credentials> callers = Stream.of(key, Secret.generate(), key)
                .map(own -> new Credentials(machines.get(0).nodeId(), Optional.of(own), token(0)))
                .toList();

        assertThat(reception.admit(callers)).map(Optional::isPresent).containsExactly(true, false, true);
    }

    @Test
    void theAgentIsGivenForAnUnspentTokenOrTheKeyThatSpentIt() throws Exception {
        HttpResponse<String> archive = download(Wire.ENROLMENT_HEADER, token(0).reveal());
        assertThat(archive.body()).startsWith("agent.jar").contains("the agent");
        assertThat(download(Wire.ENROLMENT_HEADER, token(1).reveal()).statusCode())
                .isEqualTo(401);
        assertThat(download("Authorization", "Bearer " + key.reveal()).statusCode())
                .isEqualTo(401);

        connect(0, key, token(0)).abort();

        assertThat(download(Wire.ENROLMENT_HEADER, token(0).reveal()).statusCode())
                .isEqualTo(401);
        assertThat(download("Authorization", "Bearer " + key.reveal()).body()).isEqualTo(archive.body());
    }

    private HttpResponse<String> download(String header, String value) throws Exception {
        MachineRequest machine = machines.get(0);
        URI url = URI.create(
                "https://" + machine.enrolment().controlPlanes().get(0).getAuthority() + Wire.ARCHIVE_PATH);
        HttpRequest request = HttpRequest.newBuilder(url)
                .header(Wire.NODE_HEADER, machine.nodeId().toString())
                .header(header, value)
                .build();
        return client.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private Secret url(WebSocket socket, ObjectAccess.Method method, String object) throws InterruptedException {
        socket.sendText(Wire.write(new FromAgent.UrlRequest(UUID.randomUUID(), new ObjectAccess(method, object))), true)
                .join();
        return next(ToAgent.UrlGrant.class).url();
    }

    private <T> T next(Class<T> type) throws InterruptedException {
        while (true) {
            ToAgent message = received.poll(20, TimeUnit.SECONDS);
            assertThat(message).as("a " + type).isNotNull();
            if (type.isInstance(message)) {
                return type.cast(message);
            }
        }
    }

    private static void report(WebSocket socket) {
        report(socket, 42, 0);
    }

    private static void report(WebSocket socket, int pid, long generation) {
        NodeReport report = new NodeReport(
                new NodeReport.Host(pid, "/node", "/jdk/bin/java", 2, 4608),
                generation,
                List.of(),
                List.of(),
                false,
                null);
        socket.sendText(Wire.write(new FromAgent.Changed(report)), true).join();
    }

    private Secret token(int node) {
        return machines.get(node).enrolment().token();
    }

    private WebSocket connect(int node, Secret agentKey, Secret token) {
        MachineRequest machine = machines.get(node);
        StringBuilder text = new StringBuilder();
        return client.newWebSocketBuilder()
                .header("Authorization", "Bearer " + agentKey.reveal())
                .header(Wire.NODE_HEADER, machine.nodeId().toString())
                .header(Wire.ENROLMENT_HEADER, token.reveal())
                .buildAsync(machine.enrolment().controlPlanes().get(0).resolve(Wire.PATH), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
                        text.append(part);
                        if (last && node == 0) {
                            received.add(Wire.read(text.toString(), ToAgent.class));
                            text.setLength(0);
                        }
                        return WebSocket.Listener.super.onText(socket, part, last);
                    }
                })
                .join();
    }

    private static void assertRefused(Runnable connect) {
        assertThatThrownBy(connect::run)
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(401));
    }
}
