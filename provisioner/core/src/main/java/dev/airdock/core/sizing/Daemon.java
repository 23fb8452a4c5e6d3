package dev.airdock.core.sizing;

import dev.airdock.protocol.Service;

/** The small JVMs, each with a heap that is a share of the node, between limits. */
enum Daemon {
    ZOOKEEPER(Service.ZOOKEEPER, "Holds Spark's election", 128, 64, 1024, 56),
    SPARK_MASTER(Service.SPARK_MASTER, "Schedules applications", 48, 128, 2048, 112),
    SPARK_WORKER(Service.SPARK_WORKER, "Starts and watches executors", 64, 128, 1024, 112),
    ZEPPELIN(Service.ZEPPELIN, "Serves notes and their results", 24, 256, 4096, 160);

    final Service service;
    final int leastHeapMiB;
    private final String job;
    private final int divisor;
    private final int mostHeapMiB;
    private final int jvmMiB;

    Daemon(Service service, String job, int divisor, int leastHeapMiB, int mostHeapMiB, int jvmMiB) {
        this.service = service;
        this.job = job;
        this.divisor = divisor;
        this.leastHeapMiB = leastHeapMiB;
        this.mostHeapMiB = mostHeapMiB;
        this.jvmMiB = jvmMiB;
    }

    NodePlan.ProcessSize size(Host host) {
        int heap = host.heap(service, Heaps.of(host.share(1, divisor), leastHeapMiB, mostHeapMiB));
        int overhead = jvmMiB + heap / 8;
        return new NodePlan.ProcessSize(heap, overhead / 2, heap + overhead);
    }

    Allocation line(Host host) {
        NodePlan.ProcessSize size = size(host);
        String rule = "That is 1/%d of memory, from %d to %d MiB.".formatted(divisor, leastHeapMiB, mostHeapMiB);
        return new Allocation(
                service.toString(),
                size.totalMiB(),
                "%s: the JVM and a heap of %d MiB. %s".formatted(job, size.heapMiB(), host.heapReason(service, rule)));
    }
}
