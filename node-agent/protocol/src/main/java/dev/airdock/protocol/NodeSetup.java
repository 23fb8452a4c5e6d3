package dev.airdock.protocol;

import java.time.Duration;
import java.util.List;

/**
 * What an agent is told about its machine as a whole.
 *
 * @param bootstrap scripts to run as the agent's user, in order, once for the machine and before any engine
 * @param spot whether to watch for EC2's notice that it takes the machine back
 */
public record NodeSetup(List<Secret> bootstrap, boolean spot) {
    public static final NodeSetup NONE = new NodeSetup(List.of(), false);

    /** For each script. It is less than an operation waits without news. */
    public static final Duration SCRIPT_LIMIT = Duration.ofMinutes(8);
}
