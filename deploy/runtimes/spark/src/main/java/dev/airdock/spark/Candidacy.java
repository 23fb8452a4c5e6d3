package dev.airdock.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.apache.spark.deploy.master.LeaderElectable;
import org.apache.spark.deploy.master.LeaderElectionAgent;
import org.apache.zookeeper.KeeperException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A master's place in the election. Spark's own candidates are nameless; this one stands under its address. */
final class Candidacy implements LeaderElectionAgent, LeaderLatchListener {
    private static final Logger LOG = LoggerFactory.getLogger(Candidacy.class);

    private final CuratorFramework client;
    private final LeaderElectable master;

    private Candidacy(CuratorFramework client, LeaderElectable master) {
        this.client = client;
        this.master = master;
    }

    static Candidacy enter(CuratorFramework client, String path, String address, LeaderElectable master)
            throws Exception {
        withdrawPredecessor(client, path, address);
        Candidacy candidacy = new Candidacy(client, master);
        LeaderLatch latch = new LeaderLatch(client, path, address);
        latch.addListener(candidacy);
        latch.start();
        return candidacy;
    }

    /**
     * This process holds the master's port, so an earlier candidate from its address has exited. Left alone, that one
     * could keep the lead until its session expired.
     */
    private static void withdrawPredecessor(CuratorFramework client, String path, String address) throws Exception {
        if (client.checkExists().forPath(path) == null) {
            return;
        }
        for (String child : client.getChildren().forPath(path)) {
            String candidate = path + "/" + child;
            try {
                if (address.equals(new String(client.getData().forPath(candidate), UTF_8))) {
                    client.delete().forPath(candidate);
                }
            } catch (KeeperException.NoNodeException e) {
                LOG.debug("{} has left already", candidate, e);
            }
        }
    }

    @Override
    public void isLeader() {
        master.electedLeader();
    }

    @Override
    public void notLeader() {
        master.revokedLeadership();
    }

    @Override
    public LeaderElectable masterInstance() {
        return master;
    }

    /** Ending the session withdraws the candidate. */
    @Override
    public void stop() {
        client.close();
    }
}
