package dev.airdock.core.spec;

import dev.airdock.core.catalogue.Catalogue;
import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.protocol.Service;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code nodeGroups}: each group, then what must hold between them. */
final class NodeGroupsReader {
    static final int MAX_GROUPS = 20;
    static final int MAX_NODES = 1000;
    static final int MAX_NAME_LENGTH = HostLabel.MAX_LENGTH - ("-" + MAX_NODES).length();
    private static final Pattern EC2_TYPE = Pattern.compile("(?!local\\.)[a-z][a-z0-9-]{1,20}\\.[a-z0-9-]{1,20}");
    static final Disk DEFAULT_DISK = new Disk(100);
    static final Disk SMALLEST_DISK = new Disk(10);
    static final Disk LARGEST_DISK = new Disk(16_384);

    private final @Nullable Provider provider;
    private final boolean anyEc2Type;
    private final Set<String> names = new HashSet<>();

    /** Without a provider, whose absence is reported elsewhere, the checks that depend on it are skipped. */
    NodeGroupsReader(@Nullable Provider provider, boolean anyEc2Type) {
        this.anyEc2Type = anyEc2Type;
        this.provider = provider;
    }

    List<NodeGroup> read(Field field) {
        List<Field> items = field.someItems("List at least one group, starting each with \"- name:\".");
        if (items.size() > MAX_GROUPS) {
            field.reject("There are " + items.size() + " groups.", "Use at most " + MAX_GROUPS + ".");
            return List.of();
        }
        int known = field.violations().size();
        List<NodeGroup> groups =
                items.stream().flatMap(item -> group(item).stream()).toList();
        if (!groups.isEmpty() && field.violations().size() == known) {
            checkTogether(field, groups);
        }
        return groups;
    }

    private static void checkTogether(Field field, List<NodeGroup> groups) {
        int nodes = groups.stream().mapToInt(NodeGroup::mostNodes).sum();
        if (nodes > MAX_NODES) {
            field.reject("The groups can have " + nodes + " nodes in all.", "Use at most " + MAX_NODES + ".");
        }
        if (groups.stream().allMatch(NodeGroup::spot)) {
            field.reject(
                    "Every group is spot, and Spark's master needs a node that AWS will not take back.",
                    "Add a group without \"spot: true\".");
        } else if (groups.stream().noneMatch(group -> group.steady() && group.count() > 0)) {
            field.reject(
                    "No node is there to stay, and Spark's master needs one.",
                    "Give some group a count of at least 1, without spot or autoscale.");
        }
        if (groups.stream().anyMatch(group -> group.runs(Engine.ZEPPELIN))
                && groups.stream().noneMatch(group -> group.runs(Engine.SPARK) && group.mostNodes() > 0)) {
            field.reject(
                    "Zeppelin runs its notes on Spark, which no node runs.",
                    "Add spark to the services of a group that has nodes.");
        }
    }

    private Optional<NodeGroup> group(Field item) {
        if (!item.given()) {
            item.reject("The group is empty.", "Give it a name, an instanceType and a count, or remove it.");
        }
        Field.Section group = item.section(SpecKeys.NODE_GROUP.names());
        Optional<String> name = name(group.require("name", "main"));
        Optional<String> type =
                type(group.require("instanceType", provider == Provider.LOCAL ? "local.small" : "r4.xlarge"));
        List<Engine> services = services(group.get("services"));
        Autoscale autoscale = autoscale(group.get("autoscale"), services);
        Optional<Integer> count = count(group, services, autoscale);
        Disk disk = disk(group.get("disk"));
        boolean spot = spot(group.get("spot"), services);
        Map<Service, Memory> heap = heap(group.get("heap"));
        String image = new Ec2Keys(provider).image(group.get("image"));
        return name.isPresent() && type.isPresent() && count.isPresent()
                ? Optional.of(new NodeGroup(
                        name.get(), type.get(), count.get(), autoscale, disk, services, spot, heap, image))
                : Optional.empty();
    }

    private Optional<String> name(Field field) {
        Optional<String> name = HostLabel.read(field, MAX_NAME_LENGTH);
        if (name.isPresent() && !names.add(name.get())) {
            field.reject("Another group is called " + Field.quote(name.get()) + ".", "Give each its own name.");
        }
        return name;
    }

    private Optional<String> type(Field field) {
        if (anyEc2Type && provider == Provider.EC2 && !field.isList() && !field.isMapping()) {
            Optional<String> name =
                    field.text().map(text -> text.toLowerCase(Locale.ROOT)).filter(EC2_TYPE.asMatchPredicate());
            if (name.isPresent()) {
                return name;
            }
        }
        List<String> types = Catalogue.all().stream()
                .filter(type -> provider == null || type.local() == (provider == Provider.LOCAL))
                .map(InstanceType::name)
                .toList();
        return field.oneOf(types, provider == null ? "instance type" : "instance type of the provider " + provider);
    }

    /** Only nodes that hold nothing can come and go, or be none at all. */
    private static Optional<Integer> count(Field.Section group, List<Engine> services, @Nullable Autoscale bounds) {
        if (bounds != null) {
            return Optional.of(group.get("count")
                    .number(bounds.min(), bounds.max(), "Begin within autoscale's bounds, or leave count out.")
                    .orElse(bounds.min()));
        }
        boolean mayBeLeftOut =
                group.get("autoscale").given() && !group.get("autoscale").isOff();
        return (mayBeLeftOut ? group.get("count") : group.require("count", "3"))
                .number(onlySpark(services) ? 0 : 1, MAX_NODES, "Say how many nodes it has.");
    }

    private static @Nullable Autoscale autoscale(Field field, List<Engine> services) {
        if (!field.given() || field.isOff()) {
            return null;
        }
        if (!field.isMapping()) {
            field.reject("It has no bounds.", "Write \"autoscale: {min: 0, max: 8}\".");
            return null;
        }
        if (!onlySpark(services)) {
            field.reject(
                    "Only a group that holds no data and no notes can autoscale.",
                    "Give this group \"services: [spark]\", or remove autoscale.");
        }
        Field.Section bounds = field.section(SpecKeys.AUTOSCALE.names());
        int min = bounds.get("min")
                .number(0, MAX_NODES, "Say how few nodes it may have.")
                .orElse(0);
        return bounds.require("max", "8")
                .number(Math.max(1, min), MAX_NODES, "Say how many nodes it may have, which is no fewer than min.")
                .map(max -> new Autoscale(min, max))
                .orElse(null);
    }

    private static boolean onlySpark(List<Engine> services) {
        return services.stream().allMatch(engine -> engine == Engine.SPARK);
    }

    private @Nullable Disk disk(Field field) {
        if (provider == Provider.LOCAL) {
            if (field.given()) {
                field.reject("Local nodes share this machine's disk.", "Remove it.");
            }
            return null;
        }
        Disk disk = field.as(Disk::parse, "a disk size", "Give a number and a unit, as in 3200GB or 3.2TB.")
                .orElse(DEFAULT_DISK);
        if (disk.gib() < SMALLEST_DISK.gib() || disk.gib() > LARGEST_DISK.gib()) {
            field.reject(disk + " is out of range.", "Choose from " + SMALLEST_DISK + " to " + LARGEST_DISK + ".");
        }
        return disk;
    }

    private static List<Engine> services(Field field) {
        List<Engine> all = List.of(Engine.values());
        if (!field.given()) {
            return all;
        }
        Set<Engine> services = EnumSet.noneOf(Engine.class);
        for (Field item : field.someItems("List some of " + all + ", or leave services out to run them all.")) {
            if (!item.given()) {
                item.reject("The item is empty.", "Name a service, or remove it.");
            }
            item.oneOf(all, "service").ifPresent(services::add);
        }
        return List.copyOf(services);
    }

    private boolean spot(Field field, List<Engine> services) {
        boolean spot = field.flag().orElse(false);
        if (spot && provider == Provider.LOCAL) {
            field.reject("Only EC2 has spot nodes.", "Remove it.");
        } else if (spot && !onlySpark(services)) {
            field.reject(
                    "AWS can take a spot node back at any time, with Cassandra's data or Zeppelin's notes on it.",
                    "Give this group \"services: [spark]\", or remove spot.");
        }
        return spot;
    }

    private static Map<Service, Memory> heap(Field field) {
        Field.Section heaps = field.section(SpecKeys.HEAP.names());
        Map<Service, Memory> heap = new EnumMap<>(Service.class);
        for (Service service : Service.values()) {
            heaps.get(service.toString())
                    .as(Memory::parse, "an amount of memory", "Give a number and a unit, as in 512MiB or 8GiB.")
                    .ifPresent(size -> heap.put(service, size));
        }
        return heap;
    }
}
