package dev.airdock.server.simulation.world;

import dev.airdock.protocol.RingView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cassandra's ring, and a client that writes to it at QUORUM. There are no hints and no read repair, so a row reaches
 * a node that missed its write only by streaming or repair.
 */
public final class Ring {
    static final int KEYS = 48;

    /** How long gossip takes to convict a node that went without a word. */
    private static final Duration CONVICTION = Duration.ofSeconds(10);
    /** How long it remembers a joiner that is gone. */
    private static final Duration QUARANTINE = Duration.ofSeconds(30);

    private final World world;
    private final long[] keyTokens = new long[KEYS];
    private final long[] acknowledged = new long[KEYS];
    private final int[] written = new int[KEYS];

    /** Those that gossip has as joining or leaving, and when each last said so. */
    final Map<Host, Instant> changing = new LinkedHashMap<>();

    Layout layout = new Layout(List.of());
    boolean secured;
    int accountReplicas = 1;
    /** Of the client's keyspace; 0 until it is made. */
    int factor;

    Ring(World world) {
        this.world = world;
        Arrays.setAll(keyTokens, key -> world.dice.token());
    }

    public void createKeyspace(int most) {
        factor = Math.min(most, layout.owners().size());
        world.diary.note("a keyspace has " + factor + " replicas");
    }

    public int factor() {
        return factor;
    }

    /** Once every owner has been given up or has gone, the next node to start founds another ring. Rows take an operator's word. */
    void endIfGivenUp() {
        if (!layout.owners().isEmpty()
                && layout.owners().stream().allMatch(owner -> owner.givenUp || !owner.exists())
                && (factor == 0 || layout.owners().stream().anyMatch(owner -> owner.givenUp))) {
            layout = new Layout(List.of());
            changing.clear();
            Arrays.fill(acknowledged, 0);
            secured = false;
            accountReplicas = 1;
            factor = 0;
        }
    }

    /** Whether a range has lost all of its several replicas while other nodes live. Cassandra replaces none of them. */
    public boolean isBeyondRepair() {
        Predicate<Host> dead = host -> world.mishaps.hasKilled(host.nodeId);
        return !layout.owners().stream().allMatch(dead)
                && IntStream.range(0, KEYS)
                        .boxed()
                        .flatMap(key -> Stream.of(replicas(layout, key), widestReplicas(layout, key)))
                        .anyMatch(replicas ->
                                replicas.size() > 1 && replicas.stream().allMatch(dead));
    }

    public int rowCount() {
        return Arrays.stream(acknowledged).mapToInt(Long::bitCount).sum();
    }

    void tick() {
        changing.entrySet()
                .removeIf(entry -> !entry.getKey().joined
                        && world.diary.reached(entry.getValue().plus(QUARANTINE)));
        int key = world.dice.between(0, KEYS - 1);
        if (factor > 0 && written[key] < Long.SIZE) {
            List<Host> reached =
                    replicas(layout, key).stream().filter(this::isAvailable).toList();
            if (reached.size() > replicas(layout, key).size() / 2) {
                long row = 1L << written[key]++;
                reached.forEach(host -> host.rows[key] |= row);
                acknowledged[key] |= row;
            }
        }
    }

    /** Before there is a keyspace, the accounts' replicas are all that streams. */
    List<Host> replicas(Layout of, int key) {
        return of.replicas(key, keyTokens[key], factor == 0 ? accountReplicas : factor);
    }

    /** The replicas in the keyspace that has most, which are those that streaming and repair need. */
    List<Host> widestReplicas(Layout of, int key) {
        return of.replicas(key, keyTokens[key], Math.max(factor, accountReplicas));
    }

    /** Whether it runs and its peers know that, without which they send it nothing. */
    boolean isAvailable(Host host) {
        CassandraNode node = host.cassandra();
        return node != null && node.isKnownUp();
    }

    boolean seemsUp(Host host) {
        return isAvailable(host) || !world.diary.reached(host.vanishedAt.plus(CONVICTION));
    }

    /** Whether some range that has a quorum of three replicas would have none without that node. */
    boolean needsForQuorum(Host host) {
        return layout.owners().size() >= 3
                && isAvailable(host)
                && IntStream.range(0, KEYS)
                        .mapToObj(key -> layout.replicas(key, keyTokens[key], 3))
                        .anyMatch(replicas -> replicas.contains(host)
                                && replicas.stream().filter(this::isAvailable).count() == 2);
    }

    /** The acknowledged rows that no replica has. */
    int missingRows() {
        return IntStream.range(0, KEYS)
                .map(key -> Long.bitCount(acknowledged[key] & ~held(key, host -> true)))
                .sum();
    }

    /** Strikes out the rows that only that node has: a fault has taken them, or someone has given them up. */
    void writeOff(Host lost) {
        for (int key = 0; key < KEYS; key++) {
            acknowledged[key] &= held(key, host -> host != lost);
        }
    }

    private long held(int key, Predicate<Host> counts) {
        long held = 0;
        for (Host host : replicas(layout, key)) {
            held |= host.exists() && counts.test(host) ? host.rows[key] : 0;
        }
        return held;
    }

    RingView view(Host viewer, RingView.Mode mode) {
        List<String> up = new ArrayList<>();
        List<String> down = new ArrayList<>();
        for (Host owner : layout.owners()) {
            (owner == viewer || seemsUp(owner) ? up : down).add(owner.address);
        }
        Map<String, Integer> replication =
                new HashMap<>(Map.of("system_auth", accountReplicas, "system_distributed", 3, "system_traces", 1));
        if (factor > 0) {
            replication.put("shop", factor);
        }
        List<String> moving =
                changing.keySet().stream().map(host -> host.address).toList();
        return new RingView(mode, up, down, moving, replication, 64);
    }
}
