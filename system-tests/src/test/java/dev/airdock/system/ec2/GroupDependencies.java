package dev.airdock.system.ec2;

import java.util.function.Function;
import java.util.stream.Stream;

/** EC2 keeps a security group that an instance or another group's rule refers to. moto would delete it. */
record GroupDependencies(Account account) implements Stage {
    static Reply violation(String groupId) {
        return Reply.error(400, "DependencyViolation", "resource " + groupId + " has a dependent object");
    }

    @Override
    public Reply answer(Call call, Function<Call, Reply> next) {
        String id = call.get("GroupId");
        return call.does("DeleteSecurityGroup") && (hasMember(id) || isAdmitted(id)) ? violation(id) : next.apply(call);
    }

    private boolean hasMember(String id) {
        return account.instances().stream()
                .flatMap(instance -> instance.securityGroups().stream())
                .anyMatch(group -> group.groupId().equals(id));
    }

    private boolean isAdmitted(String id) {
        return account.ec2.describeSecurityGroups().securityGroups().stream()
                .filter(group -> !group.groupId().equals(id))
                .flatMap(group -> Stream.concat(group.ipPermissions().stream(), group.ipPermissionsEgress().stream()))
                .flatMap(rule -> rule.userIdGroupPairs().stream())
                .anyMatch(pair -> id.equals(pair.groupId()));
    }
}
