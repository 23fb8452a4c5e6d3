package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.SparkPages;
import dev.airdock.system.bench.Stopwatch.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** An installation with one cluster of Spark and Zeppelin, as its users and the kernel see it. */
public final class SparkCluster implements AutoCloseable {
    static final String NAME = "spark";
    public static final String MASTER = "spark-master";
    private static final String ZOOKEEPER = "zookeeper";

    public final Installation airdock = new Installation();
    final Api api;
    private final String sparkProperties;

    /** A node as the API showed it at one moment. */
    public record Node(JsonNode view) {
        public String address() {
            return view.path("address").asString();
        }

        Optional<JsonNode> service(String name) {
            return view.get("services")
                    .valueStream()
                    .filter(service -> service.get("name").asString().equals(name))
                    .findFirst();
        }

        boolean leads(String name) {
            return service(name)
                    .filter(service -> service.get("state").asString().equals("RUNNING")
                            && service.path("leader").asBoolean())
                    .isPresent();
        }

        public long pid(String name) {
            return service(name).orElseThrow().get("pid").asLong();
        }
    }

    public SparkCluster(int nodes) throws IOException {
        this(Map.of(), group(nodes));
    }

    SparkCluster(Map<String, String> environment, String... groups) throws IOException {
        this("{}", environment, groups);
    }

    SparkCluster(String sparkProperties, Map<String, String> environment, String... groups) throws IOException {
        this.sparkProperties = sparkProperties;
        airdock.environment.putAll(environment);
        airdock.up();
        api = airdock.api();
        apply(groups);
    }

    static String group(int nodes) {
        return """
                {"name": "main", "instanceType": "local.small", "count": %d, "services": ["spark", "zeppelin"]}""".formatted(nodes);
    }

    void apply(String... groups) {
        api.succeeded(api.call("PUT", "/clusters/" + NAME, """
                {"name": "spark", "provider": "local", "autoReplace": false, "interpreters": {"drivers": 1},
                 "properties": {"spark": %s}, "nodeGroups": [%s]}""".formatted(sparkProperties, String.join(",", groups))));
    }

    public static ConditionFactory patiently(String what) {
        return await(what)
                .atMost(Installation.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100));
    }

    public List<Node> nodes() {
        return api.get("/clusters/" + NAME)
                .get("nodes")
                .valueStream()
                .map(Node::new)
                .toList();
    }

    List<Node> leaders(String service) {
        return nodes().stream().filter(node -> node.leads(service)).toList();
    }

    public Node leader(String service) {
        return patiently("one leading " + service)
                .until(() -> leaders(service), leaders -> leaders.size() == 1)
                .get(0);
    }

    public void awaitHealthy() {
        patiently("health")
                .until(
                        () -> api.get("/clusters/" + NAME),
                        cluster -> cluster.get("health").asString().equals("HEALTHY")
                                && cluster.get("state").asString().equals("RUNNING"));
    }

    /** The worst case: ZooKeeper has to elect before it can end the master's session. Zeppelin's node is spared. */
    public Node nodeWithBothLeaders(Work killLeader) throws Exception {
        while (leader(ZOOKEEPER).service("zeppelin").isPresent()) {
            restartZooKeeper(leader(ZOOKEEPER));
        }
        while (!leader(MASTER).leads(ZOOKEEPER)) {
            killLeader.run();
            awaitHealthy();
        }
        return leader(MASTER);
    }

    void restartZooKeeper(Node node) throws Exception {
        long old = node.pid(ZOOKEEPER);
        Linux.signal("TERM", old);
        patiently("a new member")
                .until(() -> api.services(NAME, ZOOKEEPER).stream()
                        .allMatch(member -> member.path("pid").asLong() != old
                                && member.get("state").asString().equals("RUNNING")));
        awaitHealthy();
    }

    /** What sizing makes of its spec. */
    public JsonNode plan() {
        return api.get("/clusters/" + NAME + "/plan");
    }

    /** Keeps the note, since a driver ends with its last note. */
    public String evaluate(String paragraph) {
        return run(note(paragraph));
    }

    String note(String paragraph) {
        return api.importNote(NAME, "/" + UUID.randomUUID(), paragraph);
    }

    String run(String note) {
        api.succeeded(api.call("POST", note + "/runs", ""));
        return api.get(note).at("/paragraphs/0/results/msg/0/data").asString();
    }

    /** What a master says of itself. */
    static JsonNode masterPage(Node node) throws IOException {
        return SparkPages.master(node.address());
    }

    /** The pids of the executors on the node with that address, or on all for an empty one. */
    Set<Long> executors(String address) {
        return airdock.processes().stream()
                .filter(process -> Linux.read(process, "cmdline")
                        .contains("--hostname\0" + (address.isEmpty() ? "" : address + "\0")))
                .map(ProcessHandle::pid)
                .collect(Collectors.toSet());
    }

    /** Only a leader that schedules replaces an executor. */
    void assertSchedulesOn(Node node) throws Exception {
        Set<Long> before = patiently("an executor").until(() -> executors(node.address()), pids -> !pids.isEmpty());
        Linux.signal("KILL", before.iterator().next());
        patiently("a new executor")
                .atMost(Duration.ofSeconds(20))
                .until(() -> !before.containsAll(executors(node.address())));
    }

    ProcessHandle driver() {
        return airdock.processes().stream()
                .filter(process -> Linux.read(process, "cmdline").contains("org.apache.spark.deploy.SparkSubmit"))
                .findFirst()
                .orElseThrow();
    }

    /** Starts a job that stays half done until it is told to finish. */
    Job startJob() throws IOException {
        return startJob("Thread.sleep(50)");
    }

    /** Its tasks repeat that Scala while they wait. */
    Job startJob(String pastime) throws IOException {
        return new Job(Files.createTempDirectory(airdock.home, "job"), pastime);
    }

    /** Two shuffles. The tasks between them wait, so that some of each shuffle's data is on every executor. */
    final class Job {
        private static final int WIDTH = 12;

        private final Path folder;
        private final String note;
        private final JsonNode run;

        private Job(Path folder, String pastime) {
            this.folder = folder;
            note = api.importNote(NAME, "/" + folder.getFileName(), """
                    %%spark
                    def total(folder: String) = sc.parallelize(1L to 100000L, %d).map(n => (n %% 1000, n))
                      .reduceByKey(_ + _, %d)
                      .mapPartitions { sums =>
                        val task = org.apache.spark.TaskContext.get.taskAttemptId
                        new java.io.File(folder, sys.env("SPARK_LOCAL_IP") + "_" + task).createNewFile()
                        while (!new java.io.File(folder, "finish").exists) %s
                        sums
                      }
                      .map { case (key, sum) => (key %% 7, sum) }.reduceByKey(_ + _).values.reduce(_ + _)
                    println("total=" + total("%s"))""".formatted(WIDTH, WIDTH, pastime, folder));
            run = api.call("POST", note + "/runs", "");
        }

        void awaitTaskOn(Node node) {
            patiently("a task on " + node.address()).until(() -> {
                JsonNode now = api.get("/operations/" + run.get("id").asString());
                assertThat(now.get("state").asString()).as(now::toPrettyString).isEqualTo("RUNNING");
                try (Stream<Path> marks = Files.list(folder)) {
                    return marks.anyMatch(mark -> mark.getFileName().toString().startsWith(node.address() + "_"));
                }
            });
        }

        void finishesCorrectly() throws IOException {
            Files.createFile(folder.resolve("finish"));
            api.succeeded(run);
            assertThat(api.get(note).at("/paragraphs/0/results/msg/0/data").asString())
                    .contains("total=5000050000");
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        airdock.close();
    }
}
