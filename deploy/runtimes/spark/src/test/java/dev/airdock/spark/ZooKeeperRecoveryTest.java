package dev.airdock.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.Participant;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkCuratorUtil;
import org.apache.spark.deploy.master.LeaderElectable;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZooKeeperRecoveryTest {
    private static final String ELECTION = "/spark/leader_election";

    private final List<CuratorFramework> clients = new ArrayList<>();
    private ServerCnxnFactory zooKeeper;

    @BeforeEach
    void startZooKeeper(@TempDir File data) throws Exception {
        zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), 10);
        zooKeeper.startup(new ZooKeeperServer(data, data, 3000));
    }

    @AfterEach
    void stop() {
        clients.forEach(CuratorFramework::close);
        zooKeeper.shutdown();
    }

    @Test
    void theLeaderIsKnownByItsAddress() throws Exception {
        enter("10.0.0.1").elected.get(30, TimeUnit.SECONDS);

        assertThat(new LeaderLatch(client(), ELECTION).getLeader()).isEqualTo(new Participant("10.0.0.1", true));
    }

    @Test
    void aRestartedMasterDoesNotWaitForTheSessionOfItsPredecessor() throws Exception {
        // Its session stays open throughout, as a killed master's does for a while.
        enter("10.0.0.1").elected.get(30, TimeUnit.SECONDS);

        enter("10.0.0.1").elected.get(30, TimeUnit.SECONDS);

        assertThat(new LeaderLatch(client(), ELECTION).getParticipants())
                .containsExactly(new Participant("10.0.0.1", true));
    }

    @Test
    void aMasterLeavesOtherCandidatesInPlace() throws Exception {
        enter("10.0.0.1").elected.get(30, TimeUnit.SECONDS);

        enter("10.0.0.2");

        assertThat(new LeaderLatch(client(), ELECTION).getLeader().getId()).isEqualTo("10.0.0.1");
    }

    private Master enter(String address) throws Exception {
        Master master = new Master();
        Candidacy.enter(client(), ELECTION, address, master);
        return master;
    }

    private CuratorFramework client() {
        SparkConf conf = new SparkConf().set("ensemble", "127.0.0.1:" + zooKeeper.getLocalPort());
        CuratorFramework client = SparkCuratorUtil.newClient(conf, "ensemble");
        clients.add(client);
        return client;
    }

    private static final class Master implements LeaderElectable {
        private final CompletableFuture<Void> elected = new CompletableFuture<>();

        @Override
        public void electedLeader() {
            elected.complete(null);
        }

        @Override
        public void revokedLeadership() {}
    }
}
