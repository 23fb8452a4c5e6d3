package dev.airdock.server.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.airdock.core.backups.BackupStep;
import dev.airdock.core.lifecycle.Gate;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.repairs.RepairStep;
import dev.airdock.core.restores.RestorePlanner;
import dev.airdock.server.simulation.Simulation.Outcome;
import dev.airdock.server.simulation.plane.Blow;
import dev.airdock.server.simulation.world.Fault;
import dev.airdock.server.simulation.world.Rule;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/**
 * Runs the simulation on a few seeds. {@code -Dairdock.simulation.runs=N} runs more, from {@code
 * -Dairdock.simulation.seed=N} on; that alone runs one, and prints its trace.
 */
class SimulationTest {
    private static final Long SEED = Long.getLong("airdock.simulation.seed");
    private static final int QUICK_RUNS = 8;
    private static final int RUNS = Integer.getInteger("airdock.simulation.runs", SEED == null ? QUICK_RUNS : 1);
    /** Of these, only those run that favour a fault which has yet to fire. */
    private static final int SPARE_SEEDS = 100;

    private static final Gate NO_GATE = (snapshot, node, services) -> Optional.empty();
    private static final Logger LOG = (Logger) LoggerFactory.getLogger("dev.airdock.server.operations");

    @BeforeAll
    static void quieten() {
        LOG.setLevel(Level.ERROR);
    }

    @AfterAll
    static void logAgain() {
        LOG.setLevel(null);
    }

    @Test
    void everyRuleHolds() {
        long first = SEED == null ? 1 : SEED;
        Tally tally = new Tally();

        LongStream.range(first, first + RUNS).parallel().forEach(seed -> tally.add(Simulation.run(seed, Gate.QUORUMS)));
        if (RUNS > 1) {
            LongStream.range(first + RUNS, first + RUNS + SPARE_SEEDS)
                    .filter(seed -> !tally.has(Fault.favouredBy(seed)))
                    .forEach(seed -> tally.add(Simulation.run(seed, Gate.QUORUMS)));
        }
        System.out.println(RUNS == 1 ? tally.lastTrace() : tally);

        assertThat(tally.failures()).as("runs that broke a rule").isEmpty();
        assertThat(tally.rows()).as("acknowledged rows").isPositive();
        if (RUNS > 1) {
            assertThat(Fault.values()).as("faults that fired").allMatch(tally::has);
        }
        if (RUNS >= 100) {
            assertThat(Wish.values()).as("wishes that were granted").allMatch(tally::has);
        }
        if (RUNS >= 2_000) {
            assertThat(Blow.possibleFor(
                            LifecycleStep.class, BackupStep.class, RestorePlanner.Step.class, RepairStep.class))
                    .as("faults at each kind of step, but for a snapshot's")
                    .filteredOn(blow -> blow.step() != LifecycleStep.SaveData.class)
                    .isSubsetOf(tally.blows());
        }
    }

    /** Each is one run in a thousand or rarer. A change to the dice may make a seed tell another story. */
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            8081 | a node dies while another leaves
            5438 | the only live node is leaving
            8203 | the only live node has left
            9093 | a hung node is replaced while another is lost
            8780 | Zeppelin is removed, and later comes back
            7000 | a join ends after the last deadline
            3802 | both namesakes of a handover go silent
            2871 | the only member hangs just as another has joined
            2449 | the disk of a node that is to go fills up
            7628 | healing tries again and again beside a repair
            6926 | a bad property breaks a worker before a master's turn
            """)
    void everyRuleHoldsWhen(long seed, String story) {
        assertThat(Simulation.run(seed, Gate.QUORUMS).breach()).as(story).isNull();
    }

    @Test
    void withoutTheGateAQuorumIsLost() {
        Set<Rule> quorums = Set.of(Rule.CASSANDRA_KEEPS_ITS_QUORUM, Rule.ZOOKEEPER_KEEPS_ITS_QUORUM);

        Optional<Outcome> lost = LongStream.rangeClosed(1, SPARE_SEEDS)
                .mapToObj(seed -> Simulation.run(seed, NO_GATE))
                .filter(outcome -> outcome.breach() != null
                        && quorums.contains(outcome.breach().rule()))
                .findFirst();

        assertThat(lost).isPresent();
        assertThat(Simulation.run(lost.get().seed(), Gate.QUORUMS).breach()).isNull();
    }

    @Test
    void aSeedRunsTheSameWayAgain() {
        assertThat(Simulation.run(1, Gate.QUORUMS).trace())
                .hasSizeGreaterThan(100)
                .isEqualTo(Simulation.run(1, Gate.QUORUMS).trace());
    }
}
