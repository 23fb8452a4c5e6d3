package dev.airdock.archive.uploads;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.archive.formats.InvalidNoteException;
import dev.airdock.archive.formats.NoteFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadTest {
    private static final String NOTE = "{\"paragraphs\": [{\"text\": \"%md hi\"}]}";
    private static final int INDEX_ENTRY_BYTES = 46;
    private static final int SIZE_IN_INDEX_ENTRY = 24;

    @TempDir
    Path scratch;

    private Upload upload;

    @BeforeEach
    void open() throws IOException {
        upload = new Upload(scratch, Charset.forName("MS932"));
    }

    @AfterEach
    void close() throws IOException {
        assertThat(scratch).as("Not even a crash may leave a file").isEmptyDirectory();
        upload.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
            opt/zeppelin/notebook/2A94M5J1Z/note.json   | Tutorial/Basics | Tutorial/Basics
            old/2A94M5J1Z/note.json                     | Sales           | old/Sales
            notebook/a/Sales_2A94M5J1Z.zpln             | Sales           | a/Sales
            notebook/notebook/Sales_2A94M5J1Z.zpln      | Sales           | notebook/Sales
            notebook/Sales (restored)_2A94M5J1Z.zpln    | Sales           | Sales (restored)
            Tutorial/Basics_2A94M5J1Z.zpln              | Tutorial/Basics | Tutorial/Basics
            Why_ 100%_2A94M5J1Z (1).zpln                | Why? 100%       | Why? 100%
            Downloads/export.json                       | a/b             | Downloads/a/b
            notebook/a/Sales_odd-id.zpln                | Sales           | a/Sales
            plain.zpln                                  | ''              | plain
            repo/notebook/Städte.IPYNB                  | Untitled0       | repo/notebook/Städte
            reports\\2026\\a.ipynb                      | ''              | reports/2026/a
            ../../etc/a.zpln                            | ''              | etc/a
            """)
    void givesANoteThePathThatItHad(String file, String name, String path) {
        NoteFile note = NoteFile.parse(("{\"name\": \"" + name + "\", \"paragraphs\": []}").getBytes(UTF_8));

        assertThat(FileName.of(file).pathOf(note)).isEqualTo(path);
    }

    @Test
    void leavesOutWhatFinderGitAndJupyterAdd() throws IOException {
        add(zip(
                UTF_8,
                "a/",
                "a/n.ipynb",
                "__MACOSX/a/._n.ipynb",
                "a/._n.ipynb",
                "a/.DS_Store",
                "a/.git/n.json",
                "a/.ipynb_checkpoints/n-checkpoint.ipynb",
                "a/data.csv",
                "./b.zpln"));

        assertThat(upload.files()).extracting(UploadedFile::name).containsExactly("./b.zpln", "a/n.ipynb");
    }

    @Test
    void readsNamesInUtf8WhetherOrNotTheZipSaysSoAndOthersInTheGivenEncoding() throws IOException {
        add(zip(ISO_8859_1, new String("mac/é.ipynb".getBytes(UTF_8), ISO_8859_1)));
        add(zip(UTF_8, "new/é.ipynb"));
        // The second byte of 表 is a backslash.
        add(zip(Charset.forName("MS932"), "win\\表.ipynb"));

        assertThat(upload.files())
                .extracting(file -> file.name() + " " + file.fileName().legacyEncoding())
                .containsExactly("mac/é.ipynb null", "new/é.ipynb null", "win/表.ipynb windows-31j");
    }

    @Test
    void ignoresOtherJsonUnlessItWasChosenOrBeginsLikeANote() throws IOException {
        upload.add("a/cut.json", stream("{\"paragraphs\": [{"));
        upload.add("a/package.json", stream("{}"));
        upload.add("chosen.json", stream("{}"));
        upload.add("good.txt", stream(NOTE));
        List<UploadedFile> files = upload.files();

        assertThatThrownBy(files.get(0)::read).hasMessageContaining("truncated");
        assertThat(files.get(1).read()).isEmpty();
        assertThatThrownBy(files.get(2)::read).hasMessageContaining("not a note");
        assertThat(files.get(3).read()).isPresent();
    }

    @Test
    void contentThatBreaksOffIsNotTakenForAShorterFile() {
        IOException reset = new IOException("Connection reset");
        InputStream broken = new SequenceInputStream(stream(" ".repeat(100_000)), new BrokenInputStream(() -> reset));

        assertThatThrownBy(() -> upload.add("a.zpln", broken)).isSameAs(reset);
        assertThat(upload.files()).isEmpty();
    }

    @Test
    void namesAZipThatIsCutShortOrNested() throws IOException {
        byte[] whole = zip(UTF_8, "z/inner.zip");
        add(Arrays.copyOf(whole, whole.length - 30));
        add(whole);

        assertThatThrownBy(upload.files().get(0)::read).hasMessageContaining("cut short");
        assertThatThrownBy(upload.files().get(1)::read).hasMessageContaining("zip inside a zip");
    }

    @Test
    void unpacksNoMoreThanAnEntryClaimsAndNothingThatClaimsTooMuch() throws IOException {
        add(claiming(5, zip(UTF_8, "a.zpln")));
        add(claiming(Integer.MAX_VALUE, zip(UTF_8, "b.zpln")));

        assertThatThrownBy(upload.files().get(0)::read).hasMessageContaining("damaged");
        assertThatThrownBy(upload.files().get(1)::read).hasMessageContaining("larger than 32 MiB");
    }

    @Test
    void refusesAZipThatUnpacksPastTheLimit() throws IOException {
        byte[] bomb = claiming(NoteFile.MAX_BYTES, zip(UTF_8, names(129)));

        assertThatThrownBy(() -> add(bomb))
                .isInstanceOf(UploadLimitException.class)
                .hasMessageContaining("4 GiB");
    }

    @Test
    void refusesTooManyFiles() throws IOException {
        byte[] many = zip(UTF_8, names(Upload.MAX_FILES / 10));
        for (int zips = 0; zips < 9; zips++) {
            add(many);
        }

        assertThatThrownBy(() -> add(many)).hasMessageContaining("100,000 files");
    }

    @Test
    void aDamagedZipGivesItsNoteOrAnExplanation() throws IOException {
        byte[] whole = zip(UTF_8, "a.zpln");
        for (int at = 4; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= (byte) 0xff;
            add(damaged);
        }
        for (UploadedFile file : upload.files()) {
            try {
                assertThat(file.read().orElseThrow().paragraphs().get(0).text()).isEqualTo("%md hi");
            } catch (InvalidNoteException explained) {
                assertThat(explained).hasMessageEndingWith(".");
            }
        }
    }

    private void add(byte[] zip) throws IOException {
        upload.add("notes.zip", new ByteArrayInputStream(zip));
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static String[] names(int count) {
        return IntStream.range(0, count).mapToObj(n -> n + ".zpln").toArray(String[]::new);
    }

    private static byte[] zip(Charset encoding, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, encoding)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(NOTE.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** Rewrites the size that the index gives each entry. */
    private static byte[] claiming(int size, byte[] zip) {
        ByteBuffer bytes = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < zip.length - INDEX_ENTRY_BYTES; at++) {
            if (bytes.getInt(at) == ZipEntry.CENSIG) {
                bytes.putInt(at + SIZE_IN_INDEX_ENTRY, size);
            }
        }
        return zip;
    }
}
