package dev.airdock.core.sizing;

import dev.airdock.core.spec.Disk;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** What a cluster's machines and disks cost at on-demand list prices. */
final class Cost {
    private static final BigDecimal GP3_USD_PER_GIB_MONTH = new BigDecimal("0.08");
    private static final BigDecimal HOURS_PER_MONTH = BigDecimal.valueOf(730);

    private Cost() {}

    static BigDecimal hourlyUsd(List<Host> hosts) {
        BigDecimal machines =
                hosts.stream().map(host -> host.type().usdPerHour()).reduce(BigDecimal.ZERO, BigDecimal::add);
        long gib = hosts.stream()
                .flatMap(host -> Stream.ofNullable(host.group().disk()))
                .mapToLong(disk -> Disk.ROOT.gib() + (long) disk.gib())
                .sum();
        BigDecimal disks = GP3_USD_PER_GIB_MONTH.multiply(BigDecimal.valueOf(gib));
        return machines.multiply(HOURS_PER_MONTH).add(disks).divide(HOURS_PER_MONTH, 4, RoundingMode.HALF_UP);
    }
}
