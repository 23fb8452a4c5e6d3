package dev.airdock.server.simulation.world;

import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.time.Instant;

/** An agent's socket. It sends a report only when it differs, and may be late or cut. */
final class Uplink {
    private final World world;
    private final Host host;
    private boolean connected;
    private NodeReport sent;
    private Instant cutUntil = Instant.MIN;
    private Instant lateUntil = Instant.MIN;
    private Instant lastHeard;

    Uplink(World world, Host host) {
        this.world = world;
        this.host = host;
        this.lastHeard = world.diary.instant();
    }

    /** When it last took its mail. What it hears now was decided since. */
    Instant lastHeard() {
        return lastHeard;
    }

    /** Whether the last that the control plane heard of the service was that it has yet to serve. */
    boolean saidStarting(Service service) {
        return sent != null
                && sent.find(service)
                        .filter(report -> report.state() == ServiceReport.State.STARTING)
                        .isPresent();
    }

    void cut(Instant until) {
        cutUntil = until;
        connected = false;
    }

    /** Unless it hangs up, the other side learns of it only by the silence. */
    void drop(boolean hangsUp) {
        if (connected && hangsUp) {
            world.switchboard.hangUp(host.nodeId);
        }
        connected = false;
    }

    void tick() {
        if (!connected && world.diary.reached(cutUntil)) {
            connected = world.switchboard.connect(host.nodeId, host.token);
            sent = null;
        }
        if (!connected) {
            return;
        }
        world.switchboard.mail(host.nodeId).forEach(host.agent::hear);
        lastHeard = world.diary.instant();
        world.switchboard.beat(host.nodeId, figures());
        // A result may overtake the report that shows what the task has done.
        host.agent.takeResults().forEach(result -> world.switchboard.finish(host.nodeId, result));
        NodeReport report = host.agent.report();
        if (report.equals(sent) || !world.diary.reached(lateUntil)) {
            return;
        }
        if (world.dice.strikes(Fault.LATE_REPORT, 0.05, host)) {
            lateUntil = world.dice.inSeconds(2, 8);
        } else {
            sent = report;
            world.switchboard.report(host.nodeId, report);
        }
    }

    private HostFigures figures() {
        long totalMiB = host.filesystemGiB * 1024L;
        return new HostFigures(0.1, host.agent.memoryInUseMiB(), host.full ? 0 : totalMiB * 9 / 10, totalMiB);
    }
}
