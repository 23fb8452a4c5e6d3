package dev.airdock.server.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.Scripted;
import dev.airdock.server.ServerTest;
import dev.airdock.server.access.Actor;
import dev.airdock.server.http.Pages;
import dev.airdock.server.signals.Signals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class RunnerTest extends ServerTest {
    private final UUID cluster = UUID.randomUUID();
    private final CountDownLatch begun = new CountDownLatch(1);
    private final CountDownLatch mayEnd = new CountDownLatch(1);

    @Autowired
    Operations operations;

    @Autowired
    Scripted scripted;

    @Autowired
    OperationQueue queue;

    @Test
    void aStaleClaimantsWriteIsRefusedAndAnotherFinishesTheWork() throws Exception {
        AtomicInteger tries = new AtomicInteger();
        List<String> writes = new CopyOnWriteArrayList<>();
        CompletableFuture<Throwable> staleWrite = new CompletableFuture<>();
        UUID id = submit(
                null,
                () -> !writes.isEmpty()
                        ? Next.done()
                        : Next.step(lease -> {
                            if (tries.incrementAndGet() > 1) {
                                lease.write(() -> writes.add("second claimant"));
                                return;
                            }
                            block();
                            staleWrite.complete(org.assertj.core.api.Assertions.catchThrowable(
                                    () -> lease.write(() -> writes.add("first claimant"))));
                        }));
        begun.await();

        // What a freeze past the lease looks like to everyone else. A renewal may undo it before it is noticed.
        await().until(() -> {
            jdbc.sql("update operation set lease_until = now() where id = ? and generation = 1")
                    .param(id)
                    .update();
            return tries.get() > 1;
        });
        assertThat(ended(id).at("/state")).isEqualTo("SUCCEEDED");
        mayEnd.countDown();

        assertThat(staleWrite.get()).isInstanceOf(LeaseLostException.class);
        assertThat(writes).containsExactly("second claimant");
    }

    @Test
    void theGenerationAloneFencesWhileTheOperationStillRuns(@Autowired Ledger ledger) {
        UUID id = submit(null, () -> new Next.Wait<>("nothing"));
        await().until(() -> {
            operations.wake(cluster);
            return generation(id) >= 2;
        });

        assertThatThrownBy(() -> ledger.write(new Claim(id, 1), () -> {})).isInstanceOf(LeaseLostException.class);
        operations.supersede(id, "The test is over.");
    }

    @Test
    void aLongPlanIsCarriedOutFiftyStepsAtATime() {
        AtomicInteger started = new AtomicInteger();
        AtomicInteger finished = new AtomicInteger();
        AtomicInteger mostAtOnce = new AtomicInteger();
        Scripted.Step step = lease -> {
            mostAtOnce.accumulateAndGet(started.incrementAndGet() - finished.get(), Math::max);
            await().pollDelay(Duration.ZERO).until(() -> started.get() >= 50);
            finished.incrementAndGet();
        };
        UUID id = submit(
                null,
                () -> finished.get() == 120
                        ? Next.done()
                        : new Next.Steps<>(Collections.nCopies(120 - finished.get(), step)));

        assertThat(ended(id).at("/state")).isEqualTo("SUCCEEDED");
        assertThat(mostAtOnce).hasValue(50);
    }

    @Test
    void aStepLongerThanTheLeaseKeepsItsClaim() throws Exception {
        UUID id = submit(null, () -> mayEnd.getCount() == 0 ? Next.done() : Next.step(lease -> block()));
        begun.await();

        await().during(Duration.ofSeconds(3)).until(() -> generation(id) == 1);
        mayEnd.countDown();

        assertThat(ended(id).at("/state")).isEqualTo("SUCCEEDED");
    }

    @Test
    void aReplicaThatStopsEndsItsStepAndHandsOverWithoutWaitingForTheLease(
            @Autowired Driver driver, @Autowired Signals signals) throws Exception {
        AtomicBoolean taken = new AtomicBoolean();
        UUID id = submit(null, () -> {
            if (!taken.get()) {
                return new Next.Wait<>("the replica that will stop");
            }
            return mayEnd.getCount() == 0 ? Next.done() : Next.step(lease -> block());
        });
        long own = jdbc.sql("""
                        update operation set generation = generation + 1, due_at = null, lease_until = 'infinity'
                        where id = ? returning generation""").param(id).query(Long.class).single();
        RunnerSettings longLease = new RunnerSettings(Duration.ofHours(1), Duration.ZERO, 1);
        OperationQueue onlyThisOne = new OperationQueue(jdbc, signals, longLease) {
            @Override
            List<Claim> claim(int most) {
                return taken.getAndSet(true) ? List.of() : List.of(new Claim(id, own));
            }
        };
        Runner leaving = new Runner(onlyThisOne, driver, longLease, new RunnerThreads(), signals);
        leaving.start();
        begun.await();

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(leaving::stop);
        await().until(() -> !leaving.isRunning());
        assertThat(stopped).isNotDone();
        mayEnd.countDown();
        stopped.join();

        assertThat(ended(id).at("/state")).isEqualTo("SUCCEEDED");
        assertThat(generation(id)).isGreaterThan(own);
    }

    @Test
    void aSuccessorWaitsForTheLastStepOfWhatItSuperseded() throws Exception {
        UUID first = submit("lane " + cluster, () -> Next.step(lease -> block()));
        begun.await();
        operations.supersede(first, "A newer one took its place.");
        UUID second = submit("lane " + cluster, Next::done);

        await().during(Duration.ofSeconds(1)).until(() -> generation(second) == 0);
        mayEnd.countDown();

        assertThat(ended(second).at("/state")).isEqualTo("SUCCEEDED");
        assertThat(ended(first).at("/state")).isEqualTo("CANCELLED");
    }

    @Test
    void aWakeUpDuringAClaimIsNotLost() throws Exception {
        UUID id = submit(null, () -> mayEnd.getCount() == 0 ? Next.done() : Next.step(lease -> block()));
        begun.await();

        operations.wake(cluster);
        queue.release(new Claim(id, 1), Duration.ofHours(1));

        await().until(() -> generation(id) == 2);
        mayEnd.countDown();
    }

    @Test
    void aPassingErrorIsRetriedAndALastingOneFailsWithItsCause() {
        AtomicInteger tries = new AtomicInteger();
        UUID passing = submit(
                null,
                () -> tries.get() == 3
                        ? Next.done()
                        : Next.step(lease -> {
                            if (tries.incrementAndGet() < 3) {
                                throw new IllegalStateException("S3 said 503");
                            }
                        }));
        UUID lasting = submit(
                null,
                () -> Next.step(lease -> {
                    throw new IllegalStateException("The disk is full");
                }));

        assertThat(ended(passing).at("/state")).isEqualTo("SUCCEEDED");
        assertThat(ended(lasting).at("/error")).isEqualTo("The disk is full");
    }

    @Test
    void eventsThatWakeItDoNotUseUpItsTries() {
        AtomicInteger tries = new AtomicInteger();

        UUID id = submit(
                null,
                () -> Next.step(lease -> {
                    tries.incrementAndGet();
                    operations.wake(cluster);
                    throw new IllegalStateException("Zeppelin is restarting");
                }));

        Reply failed = ended(id);
        assertThat(failed.at("/state")).isEqualTo("FAILED");
        assertThat(Duration.between(Instant.parse(failed.at("/createdAt")), Instant.parse(failed.at("/finishedAt"))))
                .as("six pauses, doubling from 5 ms, in " + tries + " tries")
                .isGreaterThanOrEqualTo(Duration.ofMillis(315));
    }

    @Test
    void whatTimeMayMendIsWaitedOutAndARefusalIsNotTriedAgain() {
        AtomicInteger tries = new AtomicInteger();
        UUID id = submit(
                null,
                () -> Next.step(lease -> {
                    throw tries.incrementAndGet() < 10 ? new NotYetException("AWS") : new RefusedException("No quota");
                }));

        await().until(() -> {
            queue.wakeOne(id);
            return tries.get() == 10;
        });

        assertThat(ended(id).at("/error")).isEqualTo("No quota");
        assertThat(tries).hasValue(10);
    }

    @Test
    void aFailureIsUndoneBeforeItIsReportedAndKeepsItsReasonIfThatFailsToo() throws Exception {
        Scripted undoing = new Scripted();
        scripted.undoings.put(cluster, undoing);
        UUID id = submit(null, () -> {
            scripted.plans
                    .keySet()
                    .forEach(script -> undoing.plans.put(
                            script,
                            () -> Next.step(lease -> {
                                block();
                                throw new RefusedException("No rights");
                            })));
            return new Next.Failed<>("No room");
        });

        begun.await();
        assertThat(operations.running(List.of(id))).isNotEmpty();
        mayEnd.countDown();

        assertThat(ended(id).at("/error")).startsWith("No room").contains("No rights");
    }

    @Test
    void aCancelReachesOneThatQueuesAndOneThatWaits() {
        UUID waiting = submit("lane " + cluster, () -> new Next.Wait<>("ever"));
        UUID queued = submit("lane " + cluster, Next::done);
        assertThat(api("GET", "/operations/" + waiting + "?wait=30&after=0", "").at("/waitingFor"))
                .isEqualTo("ever");

        for (UUID id : List.of(queued, waiting)) {
            assertThat(api("POST", "/operations/" + id + "/cancel", "").status())
                    .isEqualTo(202);
            assertThat(ended(id).at("/state")).isEqualTo("CANCELLED");
        }
        assertThat(scripted.abandoned).contains(waiting);
        assertThat(ended(waiting).at("/steps/0/state")).isEqualTo("CANCELLED");
    }

    @Test
    void pagesThroughOperationsNewestFirst() {
        List<String> submitted = new ArrayList<>();
        for (int i = 0; i < Pages.SIZE + 3; i++) {
            submitted.add(0, submit(null, Next::done).toString());
        }

        Reply first = api("GET", "/operations?cluster=" + cluster, "");
        Reply second = api("GET", "/operations?cluster=" + cluster + "&pageToken=" + first.at("/nextPageToken"), "");

        assertThat(Stream.of(first, second)
                        .flatMap(page -> page.json().get("items").valueStream()))
                .extracting(item -> item.get("id").asString())
                .isEqualTo(submitted);
        assertThat(second.json().get("nextPageToken").isNull()).isTrue();
    }

    private void block() throws InterruptedException {
        begun.countDown();
        mayEnd.await();
    }

    private long generation(UUID id) {
        return jdbc.sql("select generation from operation where id = ?")
                .param(id)
                .query(Long.class)
                .single();
    }

    private UUID submit(String lane, Supplier<Next<Scripted.Step>> plan) {
        UUID script = UUID.randomUUID();
        scripted.plans.put(script, plan);
        return operations
                .submit(Actor.SYSTEM, new Intent(Scripted.KIND, cluster, cluster.toString(), lane, script))
                .id();
    }
}
