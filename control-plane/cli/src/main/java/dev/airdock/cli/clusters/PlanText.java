package dev.airdock.cli.clusters;

import dev.airdock.api.PlanView;
import dev.airdock.api.PlanView.PlannedNode;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import dev.airdock.core.sizing.Allocation;
import dev.airdock.core.sizing.Cost;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A plan for people. Nodes with the same budget are shown once. */
final class PlanText {
    private static final int NAMES_SHOWN = 6;

    private PlanText() {}

    static String of(PlanView plan) {
        List<String> sections = new ArrayList<>();
        plan.budgets().stream()
                .collect(Collectors.groupingBy(
                        node -> List.of(node.group(), node.instanceType(), node.services(), node.allocations()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(alike -> sections.add(budget(alike)));
        if (!plan.sparkProperties().isEmpty()) {
            Table properties = new Table();
            new TreeMap<>(plan.sparkProperties()).forEach(properties::row);
            sections.add("Spark properties\n" + indented(properties));
        }
        sections.add(cost(plan.hourlyCostUsd()));
        if (plan.autoscaling() != null) {
            sections.add(ElasticText.of(plan.autoscaling()));
        }
        plan.warnings().forEach(warning -> sections.add("Warning: " + warning));
        return String.join("\n\n", sections);
    }

    private static String budget(List<PlannedNode> alike) {
        PlannedNode node = alike.get(0);
        Table table = new Table("FOR", "MiB", "WHY");
        node.allocations().forEach(line -> table.row(line.name(), line.mib(), line.reason()));
        int used = node.allocations().stream().mapToInt(Allocation::mib).sum();
        table.row("total", used, used * 100L / node.memoryMiB() + "% of the node");

        String names = Text.list(alike.stream()
                .limit(NAMES_SHOWN)
                .map(each -> each.name() + " (" + each.zone() + ")")
                .toList());
        return "%s%s\n  %s: %d vCPUs, %d MiB; runs %s\n%s"
                .formatted(
                        names,
                        alike.size() > NAMES_SHOWN ? " and " + (alike.size() - NAMES_SHOWN) + " more" : "",
                        node.instanceType(),
                        node.vcpus(),
                        node.memoryMiB(),
                        Text.list(node.services()),
                        indented(table));
    }

    static String cost(BigDecimal hourly) {
        if (hourly.signum() == 0) {
            return "Cost: none.";
        }
        return "Cost: $" + hourly.setScale(3, RoundingMode.HALF_UP) + " an hour, about $"
                + Cost.monthlyUsd(hourly).setScale(0, RoundingMode.HALF_UP) + " a month, disks included.";
    }

    static String indented(Table table) {
        return table.toString().indent(2).stripTrailing();
    }
}
