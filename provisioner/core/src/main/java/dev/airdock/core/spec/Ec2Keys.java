package dev.airdock.core.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys that only a cluster on EC2 has. Whether what they name exists is for the preflight. */
final class Ec2Keys {
    private static final int MOST_ITEMS = 40;
    private static final Pattern CIDR = Pattern.compile("((0|[1-9]\\d{0,2})\\.){3}(0|[1-9]\\d{0,2})/(0|[1-9]\\d?)");
    private static final Pattern OF_A_CLUSTER = Pattern.compile("(?i)(^|/)" + ClusterSpec.ROLE_PREFIX + "[^/]*$");
    private static final Pattern RESERVED_TAG = Pattern.compile("(?i)(aws|airdock):.*");

    private final @Nullable Provider provider;

    Ec2Keys(@Nullable Provider provider) {
        this.provider = provider;
    }

    List<String> subnets(Field field) {
        return list(field, "List subnet ids, or leave it out to use the default VPC.").stream()
                .flatMap(item -> id(item, "subnet").stream())
                .distinct()
                .toList();
    }

    @Nullable
    String image(Field field) {
        return id(onEc2(field), "ami").orElse(null);
    }

    @Nullable
    String keyPair(Field field) {
        return matching(onEc2(field), "[ -~]{1,255}", "a key pair's name", "Give the name that EC2 lists.")
                .orElse(null);
    }

    @Nullable
    String instanceProfile(Field field) {
        String nameOrArn = "(arn:[a-z-]+:iam::\\d{12}:instance-profile/[!-~]{0,512})?[\\w+=,.@-]{1,128}";
        Optional<String> profile =
                matching(onEc2(field), nameOrArn, "an instance profile", "Give its name or its ARN.");
        if (profile.filter(OF_A_CLUSTER.asPredicate()).isPresent()) {
            field.reject("That is another cluster's own.", "Remove it, and name that cluster's data in dataAccess.");
        }
        return profile.orElse(null);
    }

    Map<String, String> tags(Field field) {
        Map<String, String> tags = new TreeMap<>();
        onEc2(field).entries().forEach((key, entry) -> {
            String value = entry.verbatim().orElse("");
            if (RESERVED_TAG.matcher(key).matches()) {
                entry.rejectKey("Tags that begin with aws: or airdock: are reserved.", "Choose another key.");
            } else if (!key.matches("\\P{Cc}{1,127}") || !value.matches("\\P{Cc}{0,256}")) {
                entry.rejectKey("EC2 does not take this tag.", "Use one line: 127 characters of key, 256 of value.");
            }
            tags.put(key, value);
        });
        limit(field, tags.size());
        return tags;
    }

    List<FirewallRule> firewall(Field field) {
        return list(field, "List rules such as \"- cidr: 10.0.0.0/16\".").stream()
                .flatMap(item -> rule(item).stream())
                .distinct()
                .toList();
    }

    List<String> bootstrap(Field field) {
        return list(field, "List scripts, starting each with \"- |\".").stream()
                .map(OverridesReader::text)
                .toList();
    }

    private static Optional<FirewallRule> rule(Field item) {
        int known = item.violations().size();
        Field.Section rule = item.section(SpecKeys.FIREWALL_RULE.names());
        Field cidr = rule.get("cidr");
        Field group = rule.get("securityGroup");
        if (cidr.given() == group.given() && item.violations().size() == known) {
            item.rejectKey("A rule names one range or one group.", "Give it either cidr or securityGroup.");
        }
        return cidr.as(Ec2Keys::range, "an IPv4 range", "Give its first address and a prefix, as in 10.0.0.0/16.")
                .map(range -> new FirewallRule(range, null))
                .or(() -> id(group, "sg").map(id -> new FirewallRule(null, id)));
    }

    /** EC2 would quietly widen 10.1.2.3/8 to all of 10.0.0.0/8, so bits past the prefix are refused. */
    private static String range(String text) {
        if (CIDR.matcher(text).matches()) {
            int[] parts =
                    Stream.of(text.split("[./]")).mapToInt(Integer::parseInt).toArray();
            long address = Arrays.stream(parts, 0, 4).asLongStream().reduce(0, (high, low) -> high << 8 | low);
            if (Arrays.stream(parts).allMatch(part -> part < 256)
                    && parts[4] <= 32
                    && address % (1L << (32 - parts[4])) == 0) {
                return text;
            }
        }
        throw new IllegalArgumentException();
    }

    private static Optional<String> id(Field field, String prefix) {
        String fix = "Give one such as " + prefix + "-0123456789abcdef0.";
        return matching(field, prefix + "-[0-9a-f]{8,17}", "an id of this kind", fix);
    }

    private static Optional<String> matching(Field field, String pattern, String expected, String fix) {
        return field.as(
                text -> Optional.of(text).filter(it -> it.matches(pattern)).orElseThrow(IllegalArgumentException::new),
                expected,
                fix);
    }

    private List<Field> list(Field field, String fix) {
        Field list = onEc2(field);
        if (list.given() && !list.isList()) {
            list.rejectKey("It is not a list.", fix);
        }
        limit(list, list.items().size());
        list.items().stream()
                .filter(item -> !item.given())
                .forEach(item -> item.rejectKey("The item is empty.", "Fill it in, or remove it."));
        return list.items().stream().filter(Field::given).toList();
    }

    private static void limit(Field field, int size) {
        if (size > MOST_ITEMS) {
            field.rejectKey("There are " + size + ".", "Use at most " + MOST_ITEMS + ".");
        }
    }

    private Field onEc2(Field field) {
        if (provider != Provider.LOCAL || !field.given()) {
            return field;
        }
        field.rejectKey("Only a cluster on EC2 has it.", "Remove it, or set provider to ec2.");
        return new Field(field.path(), null, field.violations());
    }
}
