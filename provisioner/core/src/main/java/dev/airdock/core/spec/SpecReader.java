package dev.airdock.core.spec;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.catalogue.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a cluster spec strictly, and fills in its defaults. Whether the cluster fits its machines is for sizing. */
public final class SpecReader {
    public static final int MAX_BYTES = 256 * 1024;

    private static final Pattern REGION = Pattern.compile("[a-z]{2,4}(-[a-z]{2,12}){1,2}-\\d{1,2}");

    private SpecReader() {}

    /**
     * Reads YAML or JSON.
     *
     * @throws InvalidSpecException with everything that is wrong
     */
    public static ClusterSpec read(byte[] yamlOrJson) {
        return read(yamlOrJson, false);
    }

    /** The same, but an EC2 type that the built-in catalogue lacks is let through, for EC2 itself to judge. */
    public static ClusterSpec readToLaunch(byte[] yamlOrJson) {
        return read(yamlOrJson, true);
    }

    private static ClusterSpec read(byte[] yamlOrJson, boolean anyEc2Type) {
        List<Violation> violations = new ArrayList<>();
        Field.Section spec =
                new Field(Field.ROOT, SpecDocument.parse(yamlOrJson), violations).section(SpecKeys.SPEC.names());

        Optional<String> name = HostLabel.read(spec.require("name", "analytics"), HostLabel.MAX_LENGTH);
        Provider provider = spec.require("provider", "ec2")
                .oneOf(List.of(Provider.values()), "provider")
                .orElse(null);
        String region = region(spec.get("region"), provider);
        List<NodeGroup> groups = new NodeGroupsReader(provider, anyEc2Type)
                .read(spec.require("nodeGroups", "[{name: main, instanceType: r4.xlarge, count: 3}]"));
        BackupSchedule backup = SchedulesReader.backup(spec.get("backup"));
        RepairSchedule repair = SchedulesReader.repair(spec.get("repair"));
        SnapshotSchedule snapshots = SchedulesReader.snapshots(spec.get("snapshots"), provider);
        Span idleStop = idleStop(spec.get("idleStop"));
        boolean deletionProtection = spec.get("deletionProtection").flag().orElse(false);
        boolean autoReplace = spec.get("autoReplace").flag().orElse(true);
        Interpreters interpreters = Interpreters.read(spec.get("interpreters"));
        JobDrivers jobs = JobDrivers.read(spec.get("jobs"));
        Map<String, OutsideCatalog> catalogs = OutsideCatalog.readAll(spec.get("catalogs"));
        Overrides properties = OverridesReader.read(spec.get("properties"));
        Ec2Keys ec2 = new Ec2Keys(provider);
        List<String> subnets = ec2.subnets(spec.get("subnets"));
        String keyPair = ec2.keyPair(spec.get("keyPair"));
        String profile = ec2.instanceProfile(spec.get("instanceProfile"));
        List<DataGrant> dataAccess = DataAccessReader.read(spec.get("dataAccess"), profile);
        Map<String, String> tags = ec2.tags(spec.get("tags"));
        List<FirewallRule> firewall = ec2.firewall(spec.get("firewall"));
        List<String> bootstrap = ec2.bootstrap(spec.get("bootstrap"));
        String restoreFrom = restoreFrom(spec.get("restoreFrom"), groups);

        if (!violations.isEmpty()) {
            throw new InvalidSpecException(violations);
        }
        return new ClusterSpec(
                name.orElseThrow(),
                requireNonNull(provider),
                region,
                groups,
                backup,
                repair,
                snapshots,
                idleStop,
                deletionProtection,
                autoReplace,
                interpreters,
                jobs,
                catalogs,
                dataAccess,
                properties,
                subnets,
                keyPair,
                profile,
                tags,
                firewall,
                bootstrap,
                restoreFrom);
    }

    private static @Nullable String region(Field field, @Nullable Provider provider) {
        if (provider == Provider.LOCAL) {
            if (field.given()) {
                field.reject("A local cluster has no region.", "Remove it, or set provider to ec2.");
            }
            return null;
        }
        String region = field.text().orElse(Catalogue.PRICED_REGION).toLowerCase(Locale.ROOT);
        if (!REGION.matcher(region).matches()) {
            field.reject(
                    Field.quote(region) + " is not an AWS region's code.",
                    "Write one such as us-east-1, without a zone's letter.");
        }
        return region;
    }

    private static @Nullable String restoreFrom(Field field, List<NodeGroup> groups) {
        if (field.given()
                && !groups.isEmpty()
                && groups.stream().noneMatch(group -> group.services().contains(Engine.ZEPPELIN))) {
            field.reject(
                    "No group runs Zeppelin, so notes have nowhere to go.",
                    "Add zeppelin to a group's services, or remove it.");
        }
        return field.text().orElse(null);
    }

    private static @Nullable Span idleStop(Field field) {
        return field.isOff()
                ? null
                : field.as(Span::parse, "a time of up to a year", "Give a number and a unit, as in 90m or 2h, or off.")
                        .orElse(null);
    }
}
