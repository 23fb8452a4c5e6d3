package dev.airdock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the README and the pages under docs/ to the product. */
class ManualTest {
    private static final Path CHECKOUT = Path.of("../..");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");
    private static final Pattern SCRIPT = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern COMMAND = Pattern.compile("(?m)^(?:\\./)?airdock (?!server)(.*?)(?: +[#<>|&].*)?$");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
    private static final Pattern TEST = Pattern.compile("`(\\w+Test)(?:\\.(\\w+))?`");

    @Test
    void everyLinkLeadsSomewhereAndTheReadmeToEveryPage() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link : all(LINK, Files.readString(page))) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link of " + page).exists();
                if (link.group(2) != null) {
                    assertThat(anchors(target)).as(page + " links to " + target).contains(link.group(2));
                }
            }
            if (page.getParent().endsWith("docs")) {
                assertThat(CHECKOUT.resolve("README.md")).content().contains("(docs/" + page.getFileName());
            }
        }
    }

    @Test
    void theCommandLineTakesEveryCommandThatIsShown() throws IOException {
        List<String> commands = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult script : all(SCRIPT, Files.readString(page))) {
                all(COMMAND, script.group(1).replace("\\\n", " ")).forEach(command -> commands.add(command.group(1)));
            }
        }

        assertThat(commands).hasSizeGreaterThan(80).allSatisfy(command -> {
            String[] words = all(WORD, command.replaceAll("\\$id|OPERATION", "0-0-0-0-0")).stream()
                    .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                    .toArray(String[]::new);
            assertThatCode(() -> Main.parser(new Session(Terminal.ofProcess(), Map.of()), CHECKOUT, words)
                            .parseArgs(words))
                    .doesNotThrowAnyException();
        });
    }

    @Test
    void everyTestThatIsNamedExists() throws IOException {
        List<Path> tests = new ArrayList<>();
        for (String folder :
                List.of("control-plane", "node-agent", "notebook-backup", "provisioner", "deploy", "system-tests")) {
            try (Stream<Path> files = Files.find(CHECKOUT.resolve(folder), 3, (path, any) -> path.endsWith("src"))) {
                for (Path sources : files.toList()) {
                    try (Stream<Path> classes = Files.walk(sources)) {
                        classes.forEach(tests::add);
                    }
                }
            }
        }
        for (Path page : pages()) {
            for (MatchResult named : all(TEST, Files.readString(page))) {
                assertThat(tests.stream().filter(file -> file.endsWith(named.group(1) + ".java")))
                        .as(page + " names " + named.group())
                        .anySatisfy(file -> assertThat(file)
                                .content()
                                .contains(named.group(2) == null ? "class" : "void " + named.group(2) + "("));
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return all(HEADING, Files.readString(page)).stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(CHECKOUT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(CHECKOUT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static List<MatchResult> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().toList();
    }
}
