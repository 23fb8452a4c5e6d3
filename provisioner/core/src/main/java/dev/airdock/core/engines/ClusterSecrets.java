package dev.airdock.core.engines;

import dev.airdock.protocol.Login;
import dev.airdock.protocol.Secret;

/**
 * A cluster's passwords, made once.
 *
 * @param cassandraAdmin the superuser, which stays with the control plane
 * @param cassandraSpark the account of notes and jobs
 * @param spark {@code spark.authenticate.secret}
 * @param zeppelin the account through which the control plane calls Zeppelin
 */
public record ClusterSecrets(
        Login cassandraAdmin, Login cassandraSpark, Login jmx, Login zookeeper, Secret spark, Login zeppelin) {

    public static ClusterSecrets generate() {
        return new ClusterSecrets(
                new Login("airdock", Secret.generate()),
                new Login("spark", Secret.generate()),
                new Login("airdock", Secret.generate()),
                new Login("airdock", Secret.generate()),
                Secret.generate(),
                new Login("airdock", Secret.generate()));
    }
}
