package dev.airdock.core.clusters;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.sizing.Sizing;
import dev.airdock.core.spec.ClusterSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the provider offered a cluster as it was created. It is stored, so that later machines are like the first.
 *
 * @param zones those that have all of the cluster's types; the first three are used, and the rest are spare
 * @param types by name
 * @param vpc null for a local cluster, which has no subnets or images either
 * @param subnets by zone
 * @param images by node group
 */
public record Site(
        List<String> zones,
        Map<String, InstanceType> types,
        @Nullable String vpc,
        Map<String, String> subnets,
        Map<String, Image> images) {

    /** A machine image, with the devices of the volumes that it brings. */
    public record Image(String id, String rootDevice, int rootGiB, List<String> otherDevices) {}

    /** The site as the built-in catalogue has it, with no cloud asked. */
    public static Site assumed(ClusterSpec spec) {
        return new Site(Placement.assumedZones(spec), Sizing.catalogued(spec), null, Map.of(), Map.of());
    }

    /** With these besides its own, which nodes may still go by. An image takes the place of its group's. */
    public Site with(Map<String, InstanceType> moreTypes, Map<String, Image> newImages) {
        Map<String, InstanceType> allTypes = new TreeMap<>(moreTypes);
        allTypes.putAll(types);
        Map<String, Image> allImages = new TreeMap<>(images);
        allImages.putAll(newImages);
        return new Site(zones, allTypes, vpc, subnets, allImages);
    }

    /** The budget of a new cluster here. */
    public ClusterPlan plan(ClusterSpec spec) {
        return Sizing.plan(spec, types, Placement.of(spec, zones), Map.of());
    }

    /** Someone may have given its machine a type that the site has never had. It then counts as what it was made as. */
    public InstanceType typeOf(Node node) {
        return requireNonNull(
                types.getOrDefault(node.instanceType(), types.get(node.madeAs().instanceType())));
    }
}
