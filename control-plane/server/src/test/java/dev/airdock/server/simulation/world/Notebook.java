package dev.airdock.server.simulation.world;

import dev.airdock.protocol.Service;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The edits that people have made to their notes, and the archives that hold some of them. */
public final class Notebook {
    private final World world;
    private final Set<Integer> owed = new TreeSet<>();
    private final Map<String, Set<Integer>> archives = new HashMap<>();
    private int edits;
    private boolean inUse;
    private Supplier<List<String>> listed = List::of;

    Notebook(World world) {
        this.world = world;
    }

    /** People come once the cluster has served. Only the archives that the control plane lists count as copies. */
    public void openToPeople(Supplier<List<String>> listedArchives) {
        inUse = true;
        listed = listedArchives;
    }

    public Set<Integer> owed() {
        return Set.copyOf(owed);
    }

    /** Whether one listed archive has all of those that have not been written off since. */
    public boolean isBackedUp(Set<Integer> made) {
        List<Integer> due = made.stream().filter(owed::contains).toList();
        return listed.get().stream().anyMatch(key -> archives.get(key).containsAll(due));
    }

    static String fingerprint(Host host) {
        return host.edits.size() + "-" + host.edits.hashCode();
    }

    void edit(Host host) {
        if (inUse) {
            host.edits.add(++edits);
            owed.add(edits);
        }
    }

    /** A notebook that lacks edits would be backed up as the newest, so they are as good as lost. */
    void open(Host host) {
        List<Zeppelin> others = world.up(Service.ZEPPELIN, Zeppelin.class);
        world.diary.require(others.isEmpty(), Rule.NO_NOTE_IS_LOST, () -> host + " serves notes beside " + others);
        if (world.rules.isForced()) {
            owed.retainAll(host.edits);
        }
        world.diary.require(
                host.edits.containsAll(owed),
                Rule.NO_NOTE_IS_LOST,
                () -> host + " opens with the edits " + host.edits + " of " + owed);
    }

    TaskResult backUp(Host host, String key) {
        archives.put(key, Set.copyOf(host.edits));
        return new TaskResult.BackedUp("0".repeat(64), 1, host.edits.size(), List.of(), 0, fingerprint(host));
    }

    TaskResult restore(Host host, Task.RestoreNotes task) {
        Set<Integer> archive = archives.get(task.key());
        host.edits.addAll(archive);
        List<String> none = List.of();
        return new TaskResult.Restored(task.backupId(), archive.size(), none, none, none, none, none, none, false);
    }

    /** Strikes out the edits that only that node has. */
    void writeOff(Host lost) {
        owed.retainAll(copies(lost));
    }

    boolean isKept() {
        return copies(null).containsAll(owed);
    }

    private Set<Integer> copies(Host butFor) {
        Set<Integer> copies = new HashSet<>();
        world.hosts().stream().filter(host -> host != butFor).forEach(host -> copies.addAll(host.edits));
        listed.get().forEach(key -> copies.addAll(archives.get(key)));
        return copies;
    }
}
