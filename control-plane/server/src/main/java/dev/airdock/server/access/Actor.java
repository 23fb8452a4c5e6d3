package dev.airdock.server.access;

import dev.airdock.api.Role;
import dev.airdock.server.http.Refusal;
import org.springframework.http.HttpStatus;

/** Who a service method acts for. */
public record Actor(String name, Role role) {
    /** The control plane itself. No token can have this name. */
    public static final Actor SYSTEM = new Actor("(airdock)", Role.ADMIN);

    /** Refuses unless the actor has the role or a higher one. The action completes "may ...". */
    public void require(Role needed, String action) {
        if (role.compareTo(needed) < 0) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "The token '" + name + "' has the role " + role + ", which may not " + action
                            + ". Use one with the role " + needed + ".");
        }
    }
}
