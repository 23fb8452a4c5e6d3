package dev.airdock.core.sizing;

import dev.airdock.core.spec.Memory;
import dev.airdock.core.spec.Overrides;
import dev.airdock.protocol.Service;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Cassandra's memory on one node, and the settings that hold it to that. */
final class CassandraBudget {
    static final int LEAST_HEAP_MIB = 512;

    private static final String FILE_CACHE = "file_cache_size";
    private static final String NETWORKING_CACHE = "networking_cache_size";
    private static final String HEAP_MEMTABLES = "memtable_heap_space";
    private static final String OFF_HEAP_MEMTABLES = "memtable_offheap_space";
    private static final String MEMTABLE_KIND = "memtable_allocation_type";
    private static final String ROW_CACHE = "row_cache_size";
    private static final String INDEX_SUMMARIES = "index_summary_capacity";

    /** Cassandra still takes each size under its name from before 4.1, but refuses to be given both. */
    private static final String OLD_SUFFIX = "_in_mb";

    private final Host host;
    private final SizeOverrides overrides;
    private final String heapRule;
    private final int heap;
    private final int direct;
    private final int offHeap;
    private final Map<String, Integer> sizes = new TreeMap<>();

    CassandraBudget(Host host, Overrides properties) {
        this.host = host;
        overrides = new SizeOverrides("properties.cassandra", properties.cassandra());
        int share;
        if (host.type().local()) {
            share = host.share(1, 9);
            heapRule = "A ninth of a local node";
        } else if (host.group().services().size() > 1) {
            share = host.share(1, 5);
            heapRule = "A fifth of a shared node";
        } else {
            share = host.share(3, 8);
            heapRule = "Three eighths of a node of its own";
        }
        heap = host.heap(Service.CASSANDRA, Heaps.of(share, LEAST_HEAP_MIB, Heaps.COMPRESSED_MIB));

        int fileCache = Math.min(512, heap / 8);
        int networkingCache = Math.min(128, heap / 16);
        int otherBuffers = Math.max(192, heap / 4) - fileCache - networkingCache;
        int memtables = size(OFF_HEAP_MEMTABLES, heap / 8);
        // Of Cassandra's kinds of memtable, only this one counts against the JVM's limit on direct memory.
        int directMemtables = "offheap_buffers".equals(properties.cassandra().get(MEMTABLE_KIND)) ? memtables : 0;
        direct = size(FILE_CACHE, fileCache) + size(NETWORKING_CACHE, networkingCache) + otherBuffers + directMemtables;
        offHeap = memtables
                - directMemtables
                + size(ROW_CACHE, 0)
                + size(INDEX_SUMMARIES, heap / 32)
                + Math.max(112, heap * 3 / 32);
        if (size(HEAP_MEMTABLES, heap / 4) >= heap) {
            throw overrides.refusal(
                    given(HEAP_MEMTABLES),
                    "Memtables would fill Cassandra's heap of " + heap + " MiB.",
                    "Lower it, or raise heap.cassandra in the group "
                            + host.group().name() + ".");
        }
    }

    /** The paths of the overrides that take memory from the node. */
    Stream<String> overridden() {
        return sizes.keySet().stream()
                .map(this::given)
                .filter(overrides.properties()::containsKey)
                .map(overrides::path);
    }

    /** Whether the node has more memory than a heap can use, and no executors to give it to. */
    boolean wantsChunkCache() {
        return heap >= Heaps.COMPRESSED_MIB
                && !host.runs(Service.SPARK_WORKER)
                && Stream.of(given(FILE_CACHE), "file_cache_enabled").noneMatch(overrides.properties()::containsKey);
    }

    List<Allocation> lines() {
        return List.of(
                new Allocation(
                        "cassandra-heap",
                        heap,
                        host.heapReason(Service.CASSANDRA, heapRule + ", from 512 MiB to 31 GiB.")),
                new Allocation("cassandra-direct", direct, "Buffers for files, the network and hints."),
                new Allocation(
                        "cassandra-off-heap",
                        offHeap,
                        "Memtables, caches, bloom filters, index summaries and the JVM."));
    }

    NodePlan.ProcessSize size(int chunkCacheMiB) {
        return new NodePlan.ProcessSize(heap, direct + chunkCacheMiB, heap + direct + chunkCacheMiB + offHeap);
    }

    Map<String, Object> properties(int chunkCacheMiB) {
        int vcpus = host.type().vcpus();
        Map<String, Object> properties = new TreeMap<>();
        properties.put("concurrent_writes", 8 * vcpus);
        properties.put("concurrent_reads", Math.max(16, 4 * vcpus));
        properties.put("concurrent_counter_writes", Math.max(16, 4 * vcpus));
        properties.put("concurrent_compactors", Math.max(1, Math.min(8, vcpus / 2)));
        properties.put(MEMTABLE_KIND, "offheap_objects");
        if (chunkCacheMiB > 0) {
            properties.put("file_cache_enabled", true);
        }
        properties.putAll(overrides.properties());
        sizes.forEach((key, mib) -> {
            properties.remove(key + OLD_SUFFIX);
            properties.put(key, new Memory(key.equals(FILE_CACHE) ? mib + chunkCacheMiB : mib).toString());
        });
        return Collections.unmodifiableMap(properties);
    }

    private int size(String key, int sized) {
        int mib = overrides
                .memory(key)
                .or(() -> overrides.memoryOrMiB(key + OLD_SUFFIX))
                .orElse(sized);
        sizes.put(key, mib);
        return mib;
    }

    private String given(String key) {
        return overrides.properties().containsKey(key) ? key : key + OLD_SUFFIX;
    }
}
