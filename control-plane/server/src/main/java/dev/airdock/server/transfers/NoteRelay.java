package dev.airdock.server.transfers;

import dev.airdock.api.NoteRef;
import dev.airdock.server.notes.ZeppelinClient;
import dev.airdock.server.signals.Answers;
import dev.airdock.server.signals.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Fetches each note of a list while its caller is busy with the one before. Zeppelin is still asked for one at a time,
 * since it holds several copies of what it exports.
 */
final class NoteRelay implements Closeable {
    private final ExecutorService fetcher = Executors.newSingleThreadExecutor(Daemons.named("export"));
    private final Supplier<ZeppelinClient> zeppelin;
    private final List<NoteRef> notes;
    private final List<FetchedNote> files;
    private CompletableFuture<FetchedNote> coming = new CompletableFuture<>();
    private int asked;

    NoteRelay(Supplier<ZeppelinClient> zeppelin, List<NoteRef> notes, Path scratch) throws IOException {
        this.zeppelin = zeppelin;
        this.notes = notes;
        files = List.of(new FetchedNote(scratch), new FetchedNote(scratch));
        askForNext();
    }

    /** Called once for each note. What it returns is good until the next call. */
    FetchedNote next() {
        CompletableFuture<FetchedNote> present = coming;
        askForNext();
        return Answers.await(present);
    }

    /** A fetch that is under way would make its file again, so it is waited for. */
    @Override
    public void close() throws IOException {
        CompletableFuture.runAsync(() -> {}, fetcher).join();
        fetcher.shutdown();
        for (FetchedNote file : files) {
            file.close();
        }
    }

    private void askForNext() {
        if (asked < notes.size()) {
            String id = notes.get(asked).id();
            FetchedNote file = files.get(asked++ % files.size());
            coming = CompletableFuture.supplyAsync(
                    () -> {
                        file.fetch(zeppelin.get(), id);
                        return file;
                    },
                    fetcher);
        }
    }
}
