package dev.airdock.core.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** Who may reach CQL: a range of IPv4 addresses or the members of a security group. Exactly one is given. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FirewallRule(@Nullable String cidr, @Nullable String securityGroup) {
    /** The range or the group's id. */
    public String source() {
        return cidr != null ? cidr : requireNonNull(securityGroup);
    }
}
