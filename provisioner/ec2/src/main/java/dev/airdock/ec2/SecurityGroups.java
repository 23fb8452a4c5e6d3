package dev.airdock.ec2;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.spec.ClusterSpec;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.CreateSecurityGroupRequest;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;

/** One region's security groups: one for each cluster, named by its id, so that EC2 itself refuses a second. */
record SecurityGroups(Ec2Client ec2, Tags tags) {
    private static final String NOT_FOUND = "InvalidGroup.NotFound";

    List<SecurityGroup> matching(Filter... filters) {
        return Answers.of(
                "ec2:DescribeSecurityGroups",
                () -> ec2
                        .describeSecurityGroupsPaginator(
                                request -> request.filters(filters).maxResults(1000))
                        .securityGroups()
                        .stream()
                        .toList());
    }

    CreateSecurityGroupRequest.Builder request(ClusterSpec spec, UUID clusterId, String vpc) {
        return CreateSecurityGroupRequest.builder()
                .groupName(name(clusterId))
                .description("Airdock cluster " + spec.name())
                .vpcId(vpc)
                .tagSpecifications(Tags.on(ResourceType.SECURITY_GROUP, tags.ofCluster(spec, clusterId)));
    }

    String make(Cluster cluster, String vpc) {
        try {
            return ec2.createSecurityGroup(
                            request(cluster.spec(), cluster.id(), vpc).build())
                    .groupId();
        } catch (SdkException e) {
            if (!Answers.code(e).equals("InvalidGroup.Duplicate")) {
                throw Answers.read("ec2:CreateSecurityGroup", e);
            }
        }
        return matching(Tags.having(Tags.CLUSTER, cluster.id()), Tags.filter("vpc-id", List.of(vpc))).stream()
                .findFirst()
                .orElseThrow(SecurityGroups::hidden)
                .groupId();
    }

    /** Closes first, then opens. One rule to a call, since one that is there already would fail the others. */
    void setRules(String id, Set<Ingress> wanted) {
        SecurityGroup group = matching(Tags.filter("group-id", List.of(id))).stream()
                .findFirst()
                .orElseThrow(SecurityGroups::hidden);
        Set<Ingress> present = Ingress.of(group);
        present.stream().filter(rule -> !wanted.contains(rule)).forEach(rule -> revoke(id, rule));
        for (Ingress rule : wanted) {
            if (!present.contains(rule)) {
                authorize(id, rule);
            }
        }
    }

    /** Returns whether EC2 knew the group. */
    boolean delete(String id) {
        // Two clusters that admit each other could otherwise never be deleted. Only Airdock's own groups are edited.
        for (SecurityGroup ours : matching(tags.ours())) {
            Ingress.of(ours).stream()
                    .filter(rule -> rule.source().equals(id) || (ours.groupId().equals(id) && rule.isFromGroup()))
                    .forEach(rule -> revoke(ours.groupId(), rule));
        }
        try {
            ec2.deleteSecurityGroup(request -> request.groupId(id));
            return true;
        } catch (SdkException e) {
            return switch (Answers.code(e)) {
                case NOT_FOUND -> false;
                case "DependencyViolation" -> throw new NotYetException("the security group " + id + ", " + users(id));
                default -> throw Answers.read("ec2:DeleteSecurityGroup", e);
            };
        }
    }

    static NotYetException hidden() {
        return new NotYetException("EC2 to show the cluster's security group");
    }

    private String users(String id) {
        String groups = matching(Tags.filter("ip-permission.group-id", List.of(id))).stream()
                .map(SecurityGroup::groupId)
                .filter(other -> !other.equals(id))
                .collect(Collectors.joining(", "));
        return groups.isEmpty()
                ? "which a network interface or a rule still uses"
                : "which cannot be deleted until you remove the rule that names it from " + groups;
    }

    /** A group that the spec admits may have been deleted since, and then has no members to admit. */
    private void authorize(String id, Ingress rule) {
        boolean added = Answers.tolerating(
                "ec2:AuthorizeSecurityGroupIngress",
                () -> ec2.authorizeSecurityGroupIngress(
                        request -> request.groupId(id).ipPermissions(rule.permission())),
                NOT_FOUND,
                "InvalidPermission.Duplicate");
        boolean sourceIsGone = !added
                && rule.isFromGroup()
                && !rule.source().equals(id)
                && matching(Tags.filter("group-id", List.of(rule.source()))).isEmpty();
        if (!added && !sourceIsGone) {
            throw new NotYetException("EC2 to show the rules of the security group " + id);
        }
    }

    private void revoke(String id, Ingress rule) {
        boolean known = Answers.tolerating(
                "ec2:RevokeSecurityGroupIngress",
                () -> ec2.revokeSecurityGroupIngress(
                        request -> request.groupId(id).ipPermissions(rule.permission())),
                NOT_FOUND,
                "InvalidPermission.NotFound");
        if (!known) {
            throw new NotYetException("EC2 to show the rules of the security group " + id);
        }
    }

    private static String name(UUID clusterId) {
        return "airdock-" + clusterId;
    }
}
