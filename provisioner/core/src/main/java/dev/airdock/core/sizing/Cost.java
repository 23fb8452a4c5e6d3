package dev.airdock.core.sizing;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.costs.Charge;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.Disk;
import dev.airdock.core.spec.NodeGroup;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a cluster's machines and disks cost at on-demand list prices. */
public final class Cost {
    private static final BigDecimal GP3_USD_PER_GIB_MONTH = new BigDecimal("0.08");
    private static final BigDecimal HOURS_PER_MONTH = BigDecimal.valueOf(730);

    /** So many nodes alike. Those without a data volume have no root volume either. */
    public record Item(
            BigDecimal machineUsdPerHour, @Nullable Disk disk, int count) {
        private Charge hourly() {
            long gib = disk == null ? 0 : Disk.ROOT.gib() + disk.gib();
            return new Charge(
                    machineUsdPerHour.multiply(BigDecimal.valueOf(count)),
                    GP3_USD_PER_GIB_MONTH
                            .multiply(BigDecimal.valueOf(gib * count))
                            .divide(HOURS_PER_MONTH, Charge.SCALE, RoundingMode.HALF_UP));
        }
    }

    private Cost() {}

    /** With that many nodes in each group, all of them on. The types are by name. */
    static BigDecimal hourlyUsd(ClusterSpec spec, Map<String, InstanceType> types, ToIntFunction<NodeGroup> count) {
        return hourlyUsd(spec.nodeGroups().stream()
                .map(group -> new Item(
                        requireNonNull(types.get(group.instanceType())).usdPerHour(),
                        group.disk(),
                        count.applyAsInt(group))));
    }

    public static BigDecimal hourlyUsd(Stream<Item> items) {
        return shown(hourly(items).totalUsd());
    }

    public static Charge hourly(Stream<Item> items) {
        return items.map(Item::hourly).reduce(Charge.NOTHING, Charge::plus);
    }

    /** As the API gives dollars. */
    public static BigDecimal shown(BigDecimal usd) {
        return usd.setScale(4, RoundingMode.HALF_UP);
    }

    public static BigDecimal monthlyUsd(BigDecimal hourlyUsd) {
        return hourlyUsd.multiply(HOURS_PER_MONTH);
    }
}
