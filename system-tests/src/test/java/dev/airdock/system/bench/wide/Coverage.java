package dev.airdock.system.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the scripts to the product, so that no route or command is forgotten. */
final class Coverage {
    /** The server's RoutesTest fails unless these are all that it serves. */
    private static final Path ROUTES = Installation.CHECKOUT.resolve("control-plane/server/src/test/resources/routes");

    private static final Pattern LISTED = Pattern.compile("(?m)^ {2}([a-z][a-z-]*)[ ,]");

    private static final List<String> SCRIPTS =
            List.of("sign-in", "reads", "writes", "commands", "all-clusters", "notes", "notes-once");

    private Coverage() {}

    static void check(Installation cli) throws IOException {
        List<String> timed = SCRIPTS.stream()
                .flatMap(script -> Script.named(script).stream())
                .map(line -> line.split(" \\| ", 2)[0])
                .toList();
        List<String> leftOut = Script.named("left-out");
        List<String> all = Stream.concat(routes().stream(), commands(cli)).toList();
        List<String> untimed = all.stream()
                .filter(each -> timed.stream().noneMatch(line -> covers(line, each)))
                .toList();
        System.out.printf("%d routes and commands, of which %d are left out.%n", all.size(), untimed.size());
        assertThat(untimed.stream().filter(each -> leftOut.stream().noneMatch(each::matches)))
                .as("Add to a script in wide/, or to left-out.txt")
                .isEmpty();
    }

    private static boolean covers(String line, String each) {
        return each.startsWith("airdock ")
                ? (line + " ").startsWith(each + " ")
                : shape(line).equals(each);
    }

    /** Without its token, its query and the names of its variables. */
    private static String shape(String request) {
        return request.replaceAll("\\{\\w+}|\\*\\*", "{}").replaceAll("^[a-z]+ |\\?.*", "");
    }

    private static List<String> routes() throws IOException {
        List<String> routes = new ArrayList<>();
        try (Stream<Path> files = Files.list(ROUTES)) {
            for (Path file : files.toList()) {
                for (String line : Script.lines(Files.readString(file))) {
                    String[] words = line.split(" +", 3);
                    routes.add(shape(words[0] + " " + words[1]));
                }
            }
        }
        return routes;
    }

    /** Two words deep, which is as deep as any goes but those of notes. */
    private static Stream<String> commands(Installation cli) {
        return listed(cli, "--help").parallelStream().flatMap(first -> {
            List<String> second = listed(cli, first, "--help");
            return second.isEmpty()
                    ? Stream.of("airdock " + first)
                    : second.stream().map(word -> "airdock " + first + " " + word);
        });
    }

    private static List<String> listed(Installation cli, String... arguments) {
        String help = cli.succeed(arguments).out();
        int list = help.indexOf("Commands:");
        return LISTED.matcher(list < 0 ? "" : help.substring(list))
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
