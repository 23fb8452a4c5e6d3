package dev.airdock.server.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.engines.Zeppelin;
import dev.airdock.core.engines.ZeppelinLogin;
import dev.airdock.protocol.Login;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Fleet;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** The one way to a cluster's Zeppelin. Callers authorise the actor's role first; Zeppelin then checks the note's permissions. */
@Component
public class Zeppelins {
    private final Audit audit;
    private final Fleet fleet;
    private final Clusters clusters;
    private final Clock clock;

    Zeppelins(Audit audit, Fleet fleet, Clusters clusters, Clock clock) {
        this.audit = audit;
        this.fleet = fleet;
        this.clusters = clusters;
        this.clock = clock;
    }

    /** Refuses a cluster whose notes are out of reach now. */
    public ZeppelinClient as(Actor actor, String cluster) {
        return as(actor, fleet.withNotebooks(cluster));
    }

    /** The cluster must have served, so that its Zeppelin has an address. {@link Actor#SYSTEM} reaches every note. */
    public ZeppelinClient as(Actor actor, Cluster cluster) {
        String address =
                requireNonNull(cluster.zeppelinNode().orElseThrow().found()).address();
        return new ZeppelinClient(
                cluster, Zeppelin.url(address).resolve("api"), actor, authorization(actor, cluster), audit);
    }

    /** For work that may outlast one client's login. */
    public Supplier<ZeppelinClient> lasting(Actor actor, Cluster cluster) {
        return Suppliers.memoizeWithExpiration(() -> as(actor, cluster), Duration.ofMinutes(1));
    }

    /** The header by which Zeppelin knows the actor. It is good for some minutes, so a client must not be kept. */
    public String authorization(Actor actor, Cluster cluster) {
        Login login = ZeppelinLogin.of(
                clusters.secrets(cluster.id()), actor.name(), actor.role().toString(), clock.instant());
        return "Basic "
                + HttpHeaders.encodeBasicAuth(login.user(), login.password().reveal(), UTF_8);
    }
}
