package dev.airdock.server.status;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.AdviceView;
import dev.airdock.api.ChannelView;
import dev.airdock.api.ClusterState;
import dev.airdock.api.ClusterView;
import dev.airdock.api.ClusterView.NodeView;
import dev.airdock.api.Health;
import dev.airdock.api.StatusView.AdviceLine;
import dev.airdock.api.StatusView.ChannelLine;
import dev.airdock.api.StatusView.ClusterLine;
import dev.airdock.api.StatusView.Load;
import dev.airdock.api.StatusView.NodeLine;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.ServiceReport;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a status tells of, each cut down to one line. */
final class Lines {
    private Lines() {}

    static ClusterLine cluster(Finding finding, ClusterView view) {
        boolean up = view.state() == ClusterState.RUNNING || view.state() == ClusterState.UPDATING;
        return new ClusterLine(
                view.name(),
                finding.verdict(),
                finding.trouble(),
                view.state(),
                up ? view.health() : null,
                view.nodes().size(),
                (int) view.nodes().stream()
                        .filter(node -> node.health() == Health.HEALTHY)
                        .count(),
                load(view.nodes()),
                view.lastBackupAt(),
                view.activity());
    }

    /** The healthy ones last. Of a stopped cluster's there is nothing to say. */
    static List<NodeLine> nodes(ClusterView view) {
        return view.nodes().stream()
                .filter(node -> view.state() != ClusterState.STOPPED)
                .sorted(Comparator.comparing(node -> node.health() == Health.HEALTHY))
                .map(node -> new NodeLine(
                        node.label(),
                        node.health(),
                        load(List.of(node)),
                        node.services().stream()
                                .filter(service -> service.state() != ServiceReport.State.RUNNING
                                        && service.state() != ServiceReport.State.UNKNOWN)
                                .map(service -> service.name().toString())
                                .toList()))
                .toList();
    }

    static AdviceLine advice(AdviceView advice) {
        return new AdviceLine(advice.cluster(), advice.title(), advice.page());
    }

    static ChannelLine channel(ChannelView failing) {
        ChannelView.Standing standing = failing.standing();
        return new ChannelLine(
                failing.name(), requireNonNull(standing.failingSince()), requireNonNull(standing.lastError()));
    }

    private static @Nullable Load load(List<NodeView> nodes) {
        List<HostFigures> known = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.figures()))
                .toList();
        if (known.isEmpty()) {
            return null;
        }
        return new Load(
                percent(known.stream()
                        .mapToDouble(HostFigures::cpuLoad)
                        .average()
                        .orElseThrow()),
                percent(known.stream().mapToDouble(Lines::diskUse).max().orElseThrow()));
    }

    private static double diskUse(HostFigures figures) {
        return figures.diskTotalMiB() == 0 ? 0 : 1 - (double) figures.diskFreeMiB() / figures.diskTotalMiB();
    }

    private static int percent(double share) {
        return (int) Math.round(100 * share);
    }
}
