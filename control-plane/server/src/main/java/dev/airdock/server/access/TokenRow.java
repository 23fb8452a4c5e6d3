package dev.airdock.server.access;

import dev.airdock.api.Role;
import dev.airdock.api.TokenView;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "api_token")
class TokenRow {
    @Id
    String name;

    @Enumerated(EnumType.STRING)
    Role role;

    String tokenHash;
    Instant createdAt;

    Actor toActor() {
        return new Actor(name, role);
    }

    TokenView toView() {
        return new TokenView(name, role, createdAt, null);
    }
}
