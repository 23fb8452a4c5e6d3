package dev.airdock.core.lifecycle;

import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the control plane knows of a node's agent.
 *
 * @param report null while the agent is out of reach: an old report is no answer
 * @param assignment the last that it was given, if any
 * @param assignedByThisOperation whether a failure under that assignment is this operation's, and not an older one's
 */
public record AgentState(
        @Nullable NodeReport report, @Nullable Assignment assignment, boolean assignedByThisOperation) {
    public static final AgentState UNKNOWN = new AgentState(null, null, false);

    /** The report, if it is about the present assignment. */
    Optional<NodeReport> current() {
        return Optional.ofNullable(report)
                .filter(heard -> assignment != null && heard.generation() == assignment.generation());
    }

    Optional<ServiceReport> service(Service service) {
        return current().flatMap(heard -> heard.find(service));
    }
}
