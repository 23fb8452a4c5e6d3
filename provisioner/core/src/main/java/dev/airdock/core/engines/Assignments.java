package dev.airdock.core.engines;

import dev.airdock.protocol.NodeSetup;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.util.List;

/** What each node is told to run. */
public final class Assignments {
    private Assignments() {}

    /** Equal deployments give equal specs, so a difference always means a change. */
    public static List<ServiceSpec> services(Deployment deployment, Member member) {
        return member.plan().placement().services().stream()
                .map(service -> spec(deployment, member, service))
                .toList();
    }

    public static NodeSetup setup(Deployment deployment, Member member) {
        return new NodeSetup(
                deployment.spec().bootstrap().stream().map(Secret::new).toList(),
                deployment.spec().group(member.plan().placement().group()).spot());
    }

    private static ServiceSpec spec(Deployment deployment, Member member, Service service) {
        return switch (service) {
            case CASSANDRA -> Cassandra.spec(deployment, member);
            case ZOOKEEPER -> ZooKeeper.spec(deployment, member);
            case SPARK_MASTER -> SparkMaster.spec(deployment, member);
            case SPARK_WORKER -> SparkWorker.spec(deployment, member);
            case ZEPPELIN -> Zeppelin.spec(deployment, member);
        };
    }
}
