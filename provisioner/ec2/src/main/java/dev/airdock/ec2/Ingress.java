package dev.airdock.ec2;

import dev.airdock.core.engines.Cassandra;
import dev.airdock.core.spec.FirewallRule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.IpRange;
import software.amazon.awssdk.services.ec2.model.Ipv6Range;
import software.amazon.awssdk.services.ec2.model.PrefixListId;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.UserIdGroupPair;

/**
 * One rule of a security group. EC2 lists rules bundled by port; these compare one by one.
 *
 * @param source a range, or the id of a group or a prefix list
 */
record Ingress(
        String protocol, @Nullable Integer from, @Nullable Integer to, String source) {
    private static final String ANY_PROTOCOL = "-1";

    /** Nodes reach each other freely, the control plane reaches any TCP port, and the spec's sources reach CQL. */
    static Set<Ingress> wanted(String groupId, List<String> controlPlane, List<FirewallRule> firewall) {
        Set<Ingress> rules = new HashSet<>(Set.of(new Ingress(ANY_PROTOCOL, null, null, groupId)));
        controlPlane.forEach(source -> rules.add(new Ingress("tcp", 1, 65_535, source)));
        firewall.forEach(rule -> rules.add(new Ingress("tcp", Cassandra.CQL_PORT, Cassandra.CQL_PORT, rule.source())));
        return rules;
    }

    static Set<Ingress> of(SecurityGroup group) {
        Set<Ingress> rules = new HashSet<>();
        for (IpPermission bundle : group.ipPermissions()) {
            boolean anyPort = bundle.ipProtocol().equals(ANY_PROTOCOL);
            Stream.of(
                            bundle.ipRanges().stream().map(IpRange::cidrIp),
                            bundle.ipv6Ranges().stream().map(Ipv6Range::cidrIpv6),
                            bundle.prefixListIds().stream().map(PrefixListId::prefixListId),
                            bundle.userIdGroupPairs().stream().map(UserIdGroupPair::groupId))
                    .flatMap(sources -> sources)
                    .forEach(source -> rules.add(new Ingress(
                            bundle.ipProtocol(),
                            anyPort ? null : bundle.fromPort(),
                            anyPort ? null : bundle.toPort(),
                            source)));
        }
        return rules;
    }

    boolean isFromGroup() {
        return source.startsWith("sg-");
    }

    IpPermission permission() {
        IpPermission.Builder rule =
                IpPermission.builder().ipProtocol(protocol).fromPort(from).toPort(to);
        if (isFromGroup()) {
            rule.userIdGroupPairs(UserIdGroupPair.builder().groupId(source).build());
        } else if (source.startsWith("pl-")) {
            rule.prefixListIds(PrefixListId.builder().prefixListId(source).build());
        } else if (source.contains(":")) {
            rule.ipv6Ranges(Ipv6Range.builder().cidrIpv6(source).build());
        } else {
            rule.ipRanges(IpRange.builder().cidrIp(source).build());
        }
        return rule.build();
    }
}
