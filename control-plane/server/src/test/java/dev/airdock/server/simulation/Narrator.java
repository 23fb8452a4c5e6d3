package dev.airdock.server.simulation;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Successor;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.operations.Next;
import dev.airdock.server.simulation.world.Diary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.util.ReflectionUtils;

/** Tells the diary what the planner decides, by nodes' names and without the ids that differ from run to run. */
final class Narrator {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Diary diary;
    private final Supplier<Optional<Cluster>> cluster;
    private String waitingFor = "";
    private int sameWaits;

    Narrator(Diary diary, Supplier<Optional<Cluster>> cluster) {
        this.diary = diary;
        this.cluster = cluster;
    }

    static String withoutIds(Object text) {
        return ID.matcher(String.valueOf(text)).replaceAll("…").replace('\n', ' ');
    }

    /** Whether the last ten plans have all waited for the same. */
    boolean isBored() {
        return sameWaits > 10;
    }

    void plan(Next<?> next) {
        sameWaits = next instanceof Next.Wait<?> wait && wait.reason().equals(waitingFor) ? sameWaits + 1 : 0;
        if (next instanceof Next.Wait<?> wait && !wait.reason().equals(waitingFor)) {
            waitingFor = wait.reason();
            diary.note("  waits for " + waitingFor);
        } else if (next instanceof Next.Failed<?> failed) {
            diary.note("  fails: " + withoutIds(failed.reason()));
        } else if (next instanceof Next.Done) {
            diary.note("  is done");
        }
    }

    void step(Object step) {
        waitingFor = "";
        diary.note("  > " + describe(step));
    }

    /** A record's name, and those of its parts that say which node and what. */
    private String describe(Object part) {
        if (part instanceof List<?> list) {
            return list.stream().map(this::describe).collect(Collectors.joining(", ", "[", "]"));
        } else if (part instanceof UUID id) {
            return cluster.get().stream()
                    .flatMap(present -> present.allNodes().stream())
                    .filter(node -> node.id().equals(id))
                    .map(Narrator::label)
                    .findFirst()
                    .orElse("?");
        } else if (part instanceof Node node) {
            return label(node) + " " + tenure(node);
        } else if (part instanceof LifecycleStep.Assign assign) {
            return "Assign " + describe(assign.nodeId()) + " "
                    + assign.services().stream()
                            .map(spec -> spec.service() + "#" + spec.restartNumber())
                            .toList();
        } else if (part instanceof Successor successor) {
            return describe(successor.predecessorId()) + " in zone " + successor.zone();
        } else if (part instanceof Standing standing) {
            return standing.phase() + " " + standing.ring();
        } else if (part instanceof LifecycleStep step) {
            return Arrays.stream(step.getClass().getRecordComponents())
                    .map(component -> describe(ReflectionUtils.invokeMethod(component.getAccessor(), step)))
                    .collect(Collectors.joining(" ", step.getClass().getSimpleName() + " ", ""));
        }
        return (part instanceof Class<?> type ? type : part.getClass()).getSimpleName();
    }

    private static String label(Node node) {
        String address = node.found() == null ? ".new" : node.found().address();
        return node.name() + "@" + address.substring(address.lastIndexOf('.') + 1);
    }

    private static String tenure(Node node) {
        Tenure tenure = node.tenure();
        return node.placement().zone() + " " + tenure.stage() + " " + tenure.fate()
                + (tenure.seat() == 0 ? "" : " seat " + tenure.seat())
                + (tenure.awaits().isEmpty() ? "" : " awaits " + new TreeSet<>(tenure.awaits()))
                + (tenure.due().isEmpty() ? "" : " owes " + new TreeSet<>(tenure.due()));
    }
}
