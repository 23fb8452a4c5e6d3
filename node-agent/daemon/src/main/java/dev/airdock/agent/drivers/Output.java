package dev.airdock.agent.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.processes.Tail;
import dev.airdock.protocol.FromAgent.DriverOutput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that one driver prints, read in whole lines from any offset. Disk is given back by punching holes in the file,
 * which moves no offset and needs nothing of the writer.
 */
final class Output {
    private static final Logger LOG = LoggerFactory.getLogger(Output.class);

    /** Even with every byte escaped, this fits a message. */
    static final int STRETCH = 256 << 10;

    /** The control plane keeps less than the head and the tail, so a gap loses nothing that it would have kept. */
    private static final long HEAD = 3 << 20;

    private static final long TAIL = 16 << 20;
    private static final long MOST_UNSTORED = 64 << 20;
    private static final int LAST_WORDS = 4096;

    /** Bytes that were dropped before they were stored. */
    record Gap(long from, long to) {}

    private final UUID id;
    private final Journal journal;
    private final UnaryOperator<String> mask;
    private Gap gap;
    private long freed;

    Output(UUID id, Journal journal, UnaryOperator<String> mask) throws IOException {
        this.id = id;
        this.journal = journal;
        this.mask = mask;
        this.gap = journal.gap().orElse(new Gap(0, 0));
    }

    long size() {
        return journal.output().toFile().length();
    }

    /** What follows an offset; empty while that is less than a line. Once the driver has ended, its last line counts. */
    Optional<DriverOutput> after(long offset, boolean ended) throws IOException {
        if (offset >= gap.from() && offset < gap.to()) {
            String note = "[%d bytes are left out: they came faster than they could be stored]";
            return Optional.of(new DriverOutput(id, offset, gap.to(), List.of(note.formatted(gap.to() - offset))));
        }
        long limit = offset < gap.from() ? gap.from() : size();
        if (limit <= offset) {
            return Optional.empty();
        }
        byte[] bytes = new byte[(int) Math.min(STRETCH, limit - offset)];
        boolean midLine;
        try (RandomAccessFile file = new RandomAccessFile(journal.output().toFile(), "r")) {
            file.seek(Math.max(0, offset - 1));
            midLine = offset > 0 && file.read() != '\n';
            file.readFully(bytes);
        }
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] != '\n') {
            length--;
        }
        if (length > 0) {
            List<String> lines = lines(bytes, length - 1);
            return Optional.of(
                    new DriverOutput(id, offset, offset + length, lines.subList(midLine ? 1 : 0, lines.size())));
        }
        // The rest of a line that was cut is dropped, and so is one that a gap breaks off, which may end in half a
        // secret.
        boolean dropped = midLine || (offset < gap.from() && bytes.length < STRETCH);
        return dropped || ended || bytes.length == STRETCH
                ? Optional.of(new DriverOutput(
                        id, offset, offset + bytes.length, dropped ? List.of() : lines(bytes, bytes.length)))
                : Optional.empty();
    }

    /** Frees what is stored, and the middle of a backlog that has grown too long. */
    void bound(long stored) throws IOException, InterruptedException {
        long size = size();
        if (size - Math.max(stored, gap.to()) > MOST_UNSTORED) {
            Gap wider = new Gap(stored < gap.to() ? gap.from() : Math.max(HEAD, stored + STRETCH), size - TAIL);
            try {
                journal.gap(wider);
            } finally {
                // On a full disk the journal fails, and that is when freeing matters most.
                gap = wider;
                free(gap.from(), gap.to());
            }
        }
        if (stored - freed > TAIL) {
            freed = stored;
            free(0, stored);
        }
    }

    /** Its last whole lines. */
    String lastWords() throws IOException {
        String tail = size() == 0 ? "" : Tail.of(journal.output(), LAST_WORDS);
        // The first line may begin in the middle of a secret, whose rest would not be masked.
        return clean(size() > LAST_WORDS ? tail.replaceFirst("\\A[^\n]*\n?", "") : tail)
                .strip();
    }

    private List<String> lines(byte[] bytes, int length) {
        return List.of(clean(new String(bytes, 0, length, UTF_8)).split("\n", -1)).stream()
                .map(line -> line.endsWith("\r") ? line.substring(0, line.length() - 1) : line)
                .map(DriverOutput::cut)
                .toList();
    }

    private String clean(String text) {
        return mask.apply(text).replace('\0', '\uFFFD');
    }

    /** The last byte stays, since it tells whether the next begins a line. */
    private void free(long from, long to) throws InterruptedException {
        try {
            Utility.punchHole(journal.output(), from, to - 1);
        } catch (IOException e) {
            LOG.warn("The output of driver {} keeps its disk until the driver is removed: {}", id, e.getMessage());
        }
    }
}
