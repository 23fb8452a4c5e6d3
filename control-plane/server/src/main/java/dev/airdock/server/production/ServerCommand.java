package dev.airdock.server.production;

import dev.airdock.server.AirdockServer;
import dev.airdock.server.settings.BadSettingException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.web.context.support.StandardServletEnvironment;

/** {@code airdock server}. The launcher runs it in place of the CLI, so that a signal reaches the server itself. */
public final class ServerCommand {
    private static final String USAGE = """
            Usage: airdock server [--config FILE]
            Runs the control plane in the foreground, on your PostgreSQL and S3.
                  --config FILE   Settings in YAML. Default: AIRDOCK_CONFIG, or none.
                                  Environment variables override it. See docs/server.md.""";

    private ServerCommand() {}

    public static void main(String[] words) {
        List<String> arguments = Stream.of(words)
                .flatMap(word -> Stream.of(word.split("(?<=^--config)=")))
                .toList();
        if (arguments.contains("--help") || arguments.contains("-h")) {
            System.out.println(USAGE);
        } else if (arguments.isEmpty()) {
            serve(System.getenv("AIRDOCK_CONFIG"));
        } else if (arguments.size() == 2 && arguments.get(0).equals("--config")) {
            serve(arguments.get(1));
        } else {
            System.err.println("airdock: server takes its settings from a file or the environment.\n" + USAGE);
            System.exit(2);
        }
    }

    private static void serve(@Nullable String file) {
        var environment = new StandardServletEnvironment();
        try {
            if (file != null) {
                SettingsFile.read(file).forEach(environment.getPropertySources()::addLast);
            }
        } catch (BadSettingException e) {
            System.err.println("airdock: " + e.getMessage());
            System.exit(1);
        }
        SpringApplication application = new SpringApplication(AirdockServer.class);
        application.setEnvironment(environment);
        application.setAdditionalProfiles("production");
        // Spring would also read any application.properties in the working directory.
        application.setDefaultProperties(Map.of("spring.config.location", "classpath:/"));
        application.addInitializers(context -> Preflight.check(context.getEnvironment()));
        application.run();
    }
}
