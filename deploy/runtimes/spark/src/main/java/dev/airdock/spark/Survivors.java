package dev.airdock.spark;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.ApplicationInfo;
import org.apache.spark.deploy.master.WorkerInfo;
import org.apache.spark.deploy.master.ZooKeeperPersistenceEngine;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.serializer.Serializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.reflect.ClassTag;

/**
 * The stored workers and applications, less those that have exited. A new leader schedules nothing until every one that
 * it reads has answered or {@code spark.worker.timeout} has passed, which after a stop of the cluster is a minute lost.
 */
final class Survivors extends ZooKeeperPersistenceEngine {
    private static final Logger LOG = LoggerFactory.getLogger(Survivors.class);
    private static final int CONNECT_MILLIS = 1000;

    Survivors(SparkConf conf, Serializer serializer) {
        super(conf, serializer);
    }

    @Override
    public <T> Seq<T> read(String prefix, ClassTag<T> type) {
        List<T> survivors = new ArrayList<>();
        for (T stored : JavaConverters.seqAsJavaList(super.read(prefix, type))) {
            if (stored instanceof WorkerInfo worker
                    && hasExited(worker.endpoint().address())) {
                removeWorker(worker);
            } else if (stored instanceof ApplicationInfo app
                    && hasExited(app.driver().address())) {
                removeApplication(app);
            } else {
                survivors.add(stored);
            }
        }
        return JavaConverters.asScalaBuffer(survivors);
    }

    /** Only a refusal is proof. A peer that is silent may be slow or cut off, and gets Spark's full wait. */
    private static boolean hasExited(RpcAddress peer) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(peer.host(), peer.port()), CONNECT_MILLIS);
            return false;
        } catch (ConnectException e) {
            LOG.info("Not waiting for {}, which has exited", peer);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
