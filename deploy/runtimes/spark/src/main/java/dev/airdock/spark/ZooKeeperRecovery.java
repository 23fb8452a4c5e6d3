package dev.airdock.spark;

import org.apache.curator.framework.CuratorFramework;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkCuratorUtil;
import org.apache.spark.deploy.master.LeaderElectable;
import org.apache.spark.deploy.master.LeaderElectionAgent;
import org.apache.spark.deploy.master.PersistenceEngine;
import org.apache.spark.deploy.master.StandaloneRecoveryModeFactory;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.util.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Spark's ZooKeeper recovery, with the same settings and the same data, that does not wait for the dead. A master names
 * this class in {@code spark.deploy.recoveryMode.factory}.
 */
public final class ZooKeeperRecovery extends StandaloneRecoveryModeFactory {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperRecovery.class);

    private final SparkConf conf;
    private final Serializer serializer;
    private final CuratorFramework client;

    /** Waits for the ensemble for as long as it takes, where Spark would give up and exit. */
    public ZooKeeperRecovery(SparkConf conf, Serializer serializer) throws InterruptedException {
        super(conf, serializer);
        this.conf = conf;
        this.serializer = serializer;
        LOG.info("Waiting for ZooKeeper");
        client = SparkCuratorUtil.newClient(conf, "spark.deploy.zookeeper.url");
        client.blockUntilConnected();
    }

    @Override
    public PersistenceEngine createPersistenceEngine() {
        return new Survivors(conf, serializer);
    }

    @Override
    public LeaderElectionAgent createLeaderElectionAgent(LeaderElectable master) {
        String path = conf.get("spark.deploy.zookeeper.dir") + "/leader_election";
        try {
            return Candidacy.enter(client, path, Utils.localHostName(), master);
        } catch (Exception e) {
            throw new IllegalStateException("Cannot enter the election at " + path, e);
        }
    }
}
