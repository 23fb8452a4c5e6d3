package dev.airdock.archive.uploads;

import dev.airdock.archive.formats.NoteFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * All that one import was sent. The bytes lie one after another in a single file that has no name, so a crash leaves
 * nothing behind, and only one note at a time is in memory.
 */
public final class Upload implements Closeable {
    public static final long MAX_BYTES = 2L << 30;
    static final long MAX_UNPACKED_BYTES = 4L << 30;
    static final int MAX_FILES = 100_000;

    private final FileChannel spool;
    private final Charset legacyNames;
    private final Allowance allowance = new Allowance();
    private final List<UploadedFile> files = new ArrayList<>();

    /** {@code legacyNames} is the encoding of the names in a zip that are not UTF-8, which a zip does not record. */
    public Upload(Path scratch, Charset legacyNames) throws IOException {
        this.spool = FileChannel.open(
                Files.createTempFile(scratch, "airdock-import-", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.legacyNames = legacyNames;
    }

    /** Lets an upload be refused before it is read. */
    public static void requireSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new UploadLimitException((MAX_BYTES >> 30) + " GiB");
        }
    }

    public static boolean isZip(byte[] start) {
        return start.length >= 4 && start[0] == 'P' && start[1] == 'K' && start[2] < '\t';
    }

    /** Takes a note or a zip. A name with a slash is of a file that was found in a folder. */
    public void add(String name, InputStream content) throws IOException {
        allowance.takeFile();
        allowance.takeIndex(name.length());
        long start = spool.size();
        byte[] head = content.readNBytes(4);
        // The channel's own transferFrom takes a failure after the first byte for the end of the content.
        OutputStream end = Channels.newOutputStream(spool.position(start));
        end.write(head);
        long length = head.length + IOUtils.copyLarge(content, end, 0, MAX_BYTES + 1 - start);
        requireSize(start + length);
        FileName file = FileName.of(name);
        if (isZip(head) && !file.isInFolder()) {
            ZipEntries.read(name, new Slice(spool, start, length), legacyNames, allowance, this::offer);
        } else {
            UploadedFile.Content bytes = () ->
                    Channels.newInputStream(new Slice(spool, start, length)).readAllBytes();
            offer(new UploadedFile(file, !file.isInFolder(), length, bytes));
        }
    }

    /** The files that may be notes, in an order that does not depend on how they were sent. */
    public List<UploadedFile> files() {
        return files.stream().sorted(Comparator.comparing(UploadedFile::name)).toList();
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    private void offer(UploadedFile file) {
        if (file.isWorthReading()) {
            allowance.takeUnpacked(file.size() > NoteFile.MAX_BYTES ? 0 : file.size());
            files.add(file);
        }
    }
}
