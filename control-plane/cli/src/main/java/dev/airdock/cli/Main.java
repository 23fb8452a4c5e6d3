package dev.airdock.cli;

import dev.airdock.cli.advice.AdviceCommand;
import dev.airdock.cli.alerts.AlertsCommand;
import dev.airdock.cli.audit.AuditCommand;
import dev.airdock.cli.backups.BackupsCommand;
import dev.airdock.cli.channels.ChannelsCommand;
import dev.airdock.cli.clusters.ApplyCommand;
import dev.airdock.cli.clusters.ClustersCommand;
import dev.airdock.cli.clusters.DoctorCommand;
import dev.airdock.cli.clusters.LinksCommand;
import dev.airdock.cli.clusters.PlanCommand;
import dev.airdock.cli.clusters.RepairCommand;
import dev.airdock.cli.clusters.SchemaCommand;
import dev.airdock.cli.costs.CostsCommand;
import dev.airdock.cli.data.DataCommand;
import dev.airdock.cli.files.FilesCommand;
import dev.airdock.cli.jobs.JobsCommand;
import dev.airdock.cli.libraries.LibrariesCommand;
import dev.airdock.cli.logs.DiagnoseCommand;
import dev.airdock.cli.logs.LogsCommand;
import dev.airdock.cli.metrics.MetricsCommand;
import dev.airdock.cli.notes.NotesCommand;
import dev.airdock.cli.operations.OperationsCommand;
import dev.airdock.cli.rescue.InterpretersCommand;
import dev.airdock.cli.rescue.ZeppelinCommand;
import dev.airdock.cli.runs.RunsCommand;
import dev.airdock.cli.runtimes.RuntimesCommand;
import dev.airdock.cli.secrets.SecretsCommand;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.settings.SettingsCommand;
import dev.airdock.cli.snapshots.SnapshotsCommand;
import dev.airdock.cli.status.StatusCommand;
import dev.airdock.cli.submit.SubmitCommand;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Terminal;
import dev.airdock.cli.tokens.TokensCommand;
import dev.airdock.cli.transfers.ExportCommand;
import dev.airdock.cli.transfers.ImportCommand;
import dev.airdock.cli.up.DownCommand;
import dev.airdock.cli.up.UpCommand;
import dev.airdock.cli.users.AccountCommand;
import dev.airdock.cli.users.SignInCommand;
import dev.airdock.cli.users.UsersCommand;
import dev.airdock.core.spec.InvalidSpecException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Exits with 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
        name = "airdock",
        description = "Runs Zeppelin, Spark and Cassandra clusters.",
        footer = "%nNew here? Try `airdock up --demo`. For production, see `airdock server --help`.")
public final class Main {
    @Mixin
    final Session session;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main(Session session) {
        this.session = session;
    }

    public static void main(String[] arguments) {
        System.exit(
                run(Terminal.ofProcess(), System.getenv(), Path.of(System.getProperty("airdock.dist", "")), arguments));
    }

    static int run(Terminal terminal, Map<String, String> environment, Path dist, String... arguments) {
        return parser(new Session(terminal, environment), dist, arguments).execute(arguments);
    }

    /** It knows only the command that the arguments name, if they name one. */
    static CommandLine parser(Session session, Path dist, String... arguments) {
        Terminal terminal = session.terminal();
        Map<String, Supplier<Object>> commands = commands(session, dist);
        CommandLine line = new CommandLine(new Main(session));
        // Reading every command's annotations would take longer than most commands do.
        String named = commandIn(arguments);
        if (commands.containsKey(named)) {
            commands.keySet().retainAll(Set.of(named));
        }
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        return line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((error, ignored) -> wrongUsage(terminal, error))
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    terminal.progress("airdock: " + explain(error));
                    return CommandLine.ExitCode.SOFTWARE;
                });
    }

    /** The first word after the options that every command takes. */
    private static String commandIn(String... arguments) {
        int at = 0;
        while (at < arguments.length && arguments[at].matches("(--home|--output|-o)(=.*)?")) {
            at += arguments[at].contains("=") ? 1 : 2;
        }
        return at < arguments.length ? arguments[at] : "";
    }

    private static Map<String, Supplier<Object>> commands(Session session, Path dist) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("up", () -> new UpCommand(session, dist));
        commands.put("down", () -> new DownCommand(session, dist));
        commands.put("status", () -> new StatusCommand(session));
        commands.put("plan", () -> new PlanCommand(session));
        commands.put("schema", () -> new SchemaCommand(session));
        commands.put("doctor", () -> new DoctorCommand(session));
        commands.put("apply", () -> new ApplyCommand(session));
        commands.put(
                "clusters",
                () -> new CommandLine(new ClustersCommand(session))
                        .addSubcommand(new LinksCommand(session))
                        .addSubcommand(new RepairCommand(session)));
        commands.put(
                "notes",
                () -> NotesCommand.of(session)
                        .addSubcommand(new ImportCommand(session))
                        .addSubcommand(new ExportCommand(session)));
        commands.put("submit", () -> new SubmitCommand(session));
        commands.put("jobs", () -> JobsCommand.of(session));
        commands.put("runs", () -> new RunsCommand(session));
        commands.put("data", () -> new DataCommand(session));
        commands.put("files", () -> new FilesCommand(session));
        commands.put("libraries", () -> new LibrariesCommand(session));
        commands.put("secrets", () -> new SecretsCommand(session));
        commands.put("interpreters", () -> new InterpretersCommand(session));
        commands.put("zeppelin", () -> new ZeppelinCommand(session));
        commands.put("backups", () -> BackupsCommand.of(session));
        commands.put("snapshots", () -> new SnapshotsCommand(session));
        commands.put("runtimes", () -> new RuntimesCommand(session));
        commands.put("operations", () -> new OperationsCommand(session));
        commands.put("metrics", () -> new MetricsCommand(session));
        commands.put("alerts", () -> new AlertsCommand(session));
        commands.put("advice", () -> new AdviceCommand(session));
        commands.put("costs", () -> new CostsCommand(session));
        commands.put("logs", () -> new LogsCommand(session));
        commands.put("diagnose", () -> new DiagnoseCommand(session));
        commands.put("channels", () -> new ChannelsCommand(session));
        commands.put("sign-in", () -> new SignInCommand(session));
        commands.put("account", () -> new AccountCommand(session));
        commands.put("users", () -> new UsersCommand(session));
        commands.put("tokens", () -> new TokensCommand(session));
        commands.put("audit", () -> new AuditCommand(session));
        commands.put("settings", () -> new SettingsCommand(session));
        return commands;
    }

    private static int wrongUsage(Terminal terminal, ParameterException error) {
        CommandLine command = error.getCommandLine();
        terminal.progress("airdock: " + error.getMessage());
        if (!UnmatchedArgumentException.printSuggestions(error, terminal.err())) {
            terminal.progress(
                    command.getSubcommands().isEmpty()
                            ? "See `" + command.getCommandSpec().qualifiedName() + " --help`."
                            : command.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static String explain(Exception error) {
        if (error instanceof Failure || error instanceof InvalidSpecException) {
            return String.valueOf(error.getMessage());
        }
        if (error instanceof FileSystemException file) {
            return "Cannot use " + file.getFile() + ": " + Failure.reason(file) + ".";
        }
        if (error instanceof IOException io) {
            return Failure.reason(io);
        }
        return "Something unexpected went wrong: " + error;
    }
}
