package dev.airdock.server.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.protocol.HostFigures;
import dev.airdock.server.ServerTest;
import dev.airdock.server.SettledClusters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;

class GlancesTest extends ServerTest {
    private static final String FIRST_NODES =
            " where node_id in (select n.id from node n join cluster c on c.id = cluster_id where name = ? and position < ?)";

    private final String name = unique("glanced");

    @Autowired
    SettledClusters settled;

    @Autowired
    Glances glances;

    @BeforeEach
    void addThreeNodesThatRunWhatTheyWereAssigned() {
        settled.add(spec(name, 3));
        storeFigures(name, new HostFigures(0, 1, 1, 1));
        change("agent set generation = 1, report = report || '{\"generation\": 1}', seen_at = 'epoch'", 3);
        change("heartbeat set heard_at = now() + interval '1 hour'", 3);
    }

    @AfterEach
    void forget() {
        settled.remove(name);
    }

    @Test
    void aFleetsClusterIsNotCountedWhileNothingCastsDoubtOnIt() {
        assertThat(amongAll().nodes()).isNull();

        jdbc.sql("update operation set state = 'FAILED' where cluster_name = ?")
                .param(name)
                .update();
        assertThat(amongAll().nodes()).isEqualTo(new Glance.Nodes(3, 3, 3, 3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            agent set connection_id = null;                                             2; 2; 2
            agent set report = null;                                                    2; 2; 2
            heartbeat set heard_at = now() - interval '10 s';                           2; 2; 2
            agent set report = jsonb_set(report, '{services}', '[]');                   3; 2; 2
            agent set report = jsonb_set(report, '{services,0,state}', '"FAILED"');     3; 3; 2
            agent set generation = 2, report = report #- '{services,0}';                3; 3; 2""")
    void oneNodesTroubleHasItCounted(String trouble, int inReach, int alive, int serving) {
        change(trouble, 1);

        assertThat(amongAll().nodes()).isEqualTo(new Glance.Nodes(3, inReach, alive, serving));
    }

    private void change(String update, int nodes) {
        jdbc.sql("update " + update + FIRST_NODES).params(name, nodes).update();
    }

    private Glance amongAll() {
        return glances.of(null).stream()
                .filter(glance -> glance.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
