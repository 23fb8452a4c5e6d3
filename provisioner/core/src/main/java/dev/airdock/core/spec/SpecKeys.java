package dev.airdock.core.spec;

import static dev.airdock.core.spec.Shape.ANYTHING;
import static dev.airdock.core.spec.Shape.FLAG;
import static dev.airdock.core.spec.Shape.Setting.REQUIRED;
import static dev.airdock.core.spec.Shape.TEXT;
import static dev.airdock.core.spec.Shape.choice;
import static dev.airdock.core.spec.Shape.section;
import static dev.airdock.core.spec.Shape.suggesting;

import dev.airdock.core.catalogue.Catalogue;
import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.spec.Shape.Count;
import dev.airdock.core.spec.Shape.Either;
import dev.airdock.core.spec.Shape.ListOf;
import dev.airdock.core.spec.Shape.MapOf;
import dev.airdock.core.spec.Shape.Section;
import dev.airdock.core.spec.Shape.Setting;
import dev.airdock.protocol.Service;
import java.util.stream.Stream;

/** Every key of a spec. The readers take no other, and the JSON Schema and docs/spec-keys.md are made from these. */
final class SpecKeys {
    private static final String NONE = "none";
    private static final String SIZED = "[sized](sizing.md)";
    private static final Shape OFF = new Either(FLAG, TEXT);

    static final Section AUTOSCALE = section(
            new Setting("min", new Count(0, NodeGroupsReader.MAX_NODES), "`0`", "The fewest nodes"),
            new Setting("max", new Count(1, NodeGroupsReader.MAX_NODES), REQUIRED, "The most nodes"));

    static final Section HEAP = new Section(Stream.of(Service.values())
            .map(service -> new Setting(service.toString(), TEXT, SIZED, "Such as `512MiB` or `8GiB`"))
            .toList());

    static final Section NODE_GROUP = section(
            new Setting(
                    "name",
                    TEXT,
                    REQUIRED,
                    "Like the cluster's, up to " + NodeGroupsReader.MAX_NAME_LENGTH
                            + " characters. Its nodes are `NAME-1`, `NAME-2` and so on"),
            new Setting(
                    "instanceType",
                    suggesting(Catalogue.all().stream().map(InstanceType::name).toList()),
                    REQUIRED,
                    "`local.small` (2 vCPUs, 4.5 GiB), `local.medium` (2 vCPUs, 7 GiB) or an EC2 type. `plan` knows the"
                            + " common ones, and `apply` takes any"),
            new Setting(
                    "count",
                    new Count(0, NodeGroupsReader.MAX_NODES),
                    "required, or `autoscale.min`",
                    "The number of nodes, which may be 0 only with `services: [spark]`. With `autoscale`, the number to"
                            + " begin with"),
            new Setting(
                    "autoscale",
                    new Either(OFF, AUTOSCALE),
                    "off",
                    "[Follows Spark's backlog](autoscaling.md). Only with `services: [spark]`"),
            new Setting(
                    "disk",
                    TEXT,
                    quoted(NodeGroupsReader.DEFAULT_DISK),
                    "EC2 only: each node's data volume, from " + NodeGroupsReader.SMALLEST_DISK + " to "
                            + NodeGroupsReader.LARGEST_DISK
                            + ". As on AWS's price list, a GB is a GiB; a TB is 1000 of them and a TiB 1024"),
            new Setting(
                    "services",
                    new ListOf(choice(Engine.values())),
                    "all three",
                    "What its nodes run. Zeppelin needs Spark in some group"),
            new Setting("spot", FLAG, "`false`", "EC2 only, and only with `services: [spark]`"),
            new Setting("heap", HEAP, SIZED, "Heaps of your own choosing"),
            new Setting("image", TEXT, "Amazon Linux 2023", "EC2 only: the id of an image that is based on it"));

    static final Section BACKUP = section(cron(BackupSchedule.DAILY), zone(BackupSchedule.DAILY));

    static final Section REPAIR = section(
            new Setting("enabled", FLAG, "`true`", "Whether it is scheduled"),
            cron(RepairSchedule.WEEKLY),
            zone(RepairSchedule.WEEKLY));

    static final Section SNAPSHOTS = section(
            new Setting("enabled", FLAG, "`true`", "Whether they are scheduled"),
            cron(SnapshotSchedule.DAILY),
            zone(SnapshotSchedule.DAILY),
            new Setting(
                    "keep",
                    new Count(1, SchedulesReader.MOST_KEPT),
                    quoted(SnapshotSchedule.DAILY.keep()),
                    "How many are kept"));

    static final Section INTERPRETERS = section(
            new Setting(
                    "mode",
                    choice(Interpreters.Mode.values()),
                    quoted(Interpreters.DEFAULT.mode()),
                    "Whether notes share their variables, only a driver, or nothing"),
            new Setting(
                    "per",
                    choice(Interpreters.Per.values()),
                    quoted(Interpreters.DEFAULT.per()),
                    "What has variables or a driver of its own"),
            new Setting("drivers", new Count(1, Interpreters.MOST), SIZED, "How many Spark drivers may run at once"),
            new Setting("others", new Count(1, Interpreters.MOST), SIZED, "The same for the other interpreters"),
            new Setting(
                    "idleTimeout",
                    TEXT,
                    quoted(Interpreters.DEFAULT.idleTimeout()),
                    "How long an isolated interpreter may be idle"));

    static final Section JOBS = section(
            new Setting("drivers", new Count(1, JobDrivers.MOST), SIZED, "How many may run at once on a node"),
            new Setting("driverHeap", TEXT, SIZED, "The heap of a job that asks for none"));

    static final Section CATALOG = section(
            new Setting(
                    "hosts", new Either(TEXT, new ListOf(TEXT)), REQUIRED, "Names or IPv4 addresses of a few nodes"),
            new Setting("port", new Count(1, 65_535), quoted(OutsideCatalog.CQL_PORT), "Their port for CQL"),
            new Setting("datacenter", TEXT, REQUIRED, "The one to read from"),
            new Setting("user", TEXT, NONE, "A login, with `passwordSecret`"),
            new Setting("passwordSecret", TEXT, NONE, "The name of the [secret](secrets.md) that holds its password"),
            new Setting("tls", FLAG, "on with an `authority`", "Whether to encrypt"),
            new Setting("authority", TEXT, "Java's", "The certificates to trust, in PEM"),
            new Setting(
                    "checkHost",
                    FLAG,
                    "`true`",
                    "Whether a certificate must name its node. Off only with an `authority`"));

    static final Section DATA_GRANT = section(
            new Setting(
                    "read", TEXT, NONE, "An address such as `s3://my-bucket/logs`. An address alone means the same"),
            new Setting("write", TEXT, NONE, "In place of `read`, which it includes"));

    static final Section PROPERTIES = section(
            new Setting("cassandra", new MapOf(ANYTHING), NONE, "For `cassandra.yaml`, with its lists and sections"),
            new Setting("spark", new MapOf(ANYTHING), NONE, "For Spark's daemons and every application"),
            new Setting("zookeeper", new MapOf(ANYTHING), NONE, "For `zoo.cfg`"),
            new Setting("zeppelin", new MapOf(ANYTHING), NONE, "For the server and its interpreters"));

    static final Section FIREWALL_RULE = section(
            new Setting("cidr", TEXT, NONE, "An IPv4 range, such as `10.0.0.0/16`"),
            new Setting("securityGroup", TEXT, NONE, "In place of `cidr`, a group's id"));

    static final Section SPEC = section(
            new Setting(
                    "name",
                    TEXT,
                    REQUIRED,
                    "Up to " + HostLabel.MAX_LENGTH + " lower-case letters, digits and inner hyphens"),
            new Setting("provider", choice(Provider.values()), REQUIRED, "Where its nodes run"),
            new Setting("region", TEXT, quoted(Catalogue.PRICED_REGION), "EC2 only"),
            new Setting(
                    "nodeGroups",
                    new ListOf(NODE_GROUP),
                    REQUIRED,
                    "1 to " + NodeGroupsReader.MAX_GROUPS + " groups, with at most " + NodeGroupsReader.MAX_NODES
                            + " nodes in all, counting each autoscaled group at its `max`"),
            new Setting(
                    "backup", BACKUP, "daily", "[Backups](backups.md) of the notes, besides those that edits cause"),
            new Setting("repair", new Either(FLAG, REPAIR), "weekly", "[Repair](ring.md#repair) of Cassandra"),
            new Setting(
                    "snapshots",
                    new Either(FLAG, SNAPSHOTS),
                    "daily on `ec2`; on `local`, once the key is given",
                    "[Snapshots](snapshots.md) of Cassandra's data"),
            new Setting(
                    "idleStop",
                    OFF,
                    "off",
                    "[Stops the cluster](autoscaling.md#the-idle-stop) after this long without a paragraph, job or CQL"
                            + " client: `2h`, `90 minutes`, `1h30m` or `off`"),
            new Setting("deletionProtection", FLAG, "`false`", "Refuses every delete, forced or not"),
            new Setting(
                    "autoReplace", FLAG, "`true`", "[Replaces a node that is gone](healing.md) without being asked"),
            new Setting(
                    "interpreters",
                    INTERPRETERS,
                    "scoped per note",
                    "[Who shares an interpreter](rescue.md#who-shares-an-interpreter), and how many may run"),
            new Setting("jobs", JOBS, SIZED, "[Room for jobs' drivers](sizing.md#jobs-drivers)"),
            new Setting(
                    "catalogs",
                    new MapOf(CATALOG),
                    NONE,
                    "[Other Cassandras](migrating.md#name-the-other-cassandra), by their names in Spark SQL"),
            new Setting(
                    "dataAccess",
                    new ListOf(new Either(TEXT, DATA_GRANT)),
                    NONE,
                    "[What of S3](data.md#other-buckets) it may reach besides its own data location"),
            new Setting("properties", PROPERTIES, NONE, "[Engine properties](spec.md#engine-properties)"),
            new Setting(
                    "subnets",
                    new ListOf(TEXT),
                    "the default VPC's",
                    "EC2 only: subnets of one VPC, private or public, best in three or more zones"),
            new Setting(
                    "keyPair", TEXT, NONE, "EC2 only: a key pair's name, for SSH from the control plane's addresses"),
            new Setting(
                    "instanceProfile",
                    TEXT,
                    "[one of its own](ec2.md#the-role)",
                    "EC2 only: a name or an ARN. Every notebook can use its role, which must allow the cluster's data"
                            + " location"),
            new Setting(
                    "tags",
                    new MapOf(ANYTHING),
                    NONE,
                    "EC2 only: for all that the cluster makes. Keys that begin with `aws:` or `airdock:` are reserved"),
            new Setting("firewall", new ListOf(FIREWALL_RULE), NONE, "EC2 only: who may reach CQL"),
            new Setting(
                    "bootstrap", new ListOf(TEXT), NONE, "EC2 only: scripts that each new node runs as root, in order"),
            new Setting(
                    "restoreFrom",
                    TEXT,
                    NONE,
                    "The id of a backup whose notes [a new cluster begins with](restore.md#at-creation)"));

    private SpecKeys() {}

    private static Setting cron(Schedule usual) {
        return new Setting("schedule", TEXT, quoted(usual.schedule()), "Five-field cron");
    }

    private static Setting zone(Schedule usual) {
        return new Setting("timeZone", TEXT, quoted(usual.timeZone()), "A zone such as `Europe/Paris`");
    }

    private static String quoted(Object value) {
        return "`" + value + "`";
    }
}
