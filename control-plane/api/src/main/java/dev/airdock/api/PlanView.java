package dev.airdock.api;

import dev.airdock.core.sizing.Allocation;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.protocol.Service;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** What a spec would give, and what it would cost. */
public record PlanView(
        List<PlannedNode> nodes, Map<String, String> sparkProperties, BigDecimal hourlyCostUsd, List<String> warnings) {

    public record PlannedNode(
            String name,
            String group,
            String zone,
            String instanceType,
            int vcpus,
            int memoryMiB,
            List<Service> services,
            List<Allocation> allocations) {}

    public static PlanView of(ClusterPlan plan) {
        List<PlannedNode> nodes = plan.nodes().stream()
                .map(node -> new PlannedNode(
                        node.placement().name(),
                        node.placement().group(),
                        node.placement().zone(),
                        node.instanceType(),
                        node.vcpus(),
                        node.memoryMiB(),
                        node.placement().services(),
                        node.allocations()))
                .toList();
        return new PlanView(nodes, plan.sparkProperties(), plan.hourlyCostUsd(), plan.warnings());
    }
}
