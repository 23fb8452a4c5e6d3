package dev.airdock.server.agents;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Wire;
import io.vertx.core.MultiMap;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;

/** Who a caller of the agents' port says it is. A part that it did not give is empty. */
record Credentials(UUID nodeId, Optional<Secret> key, Secret enrolmentToken) {
    private static final Pattern BEARER = Pattern.compile("Bearer (\\S{32,})");

    /** Empty if the caller names no node. */
    static Optional<Credentials> in(MultiMap headers) {
        UnaryOperator<String> header = name -> requireNonNullElse(headers.get(name), "");
        Matcher key = BEARER.matcher(header.apply(HttpHeaders.AUTHORIZATION));
        try {
            return Optional.of(new Credentials(
                    UUID.fromString(header.apply(Wire.NODE_HEADER)),
                    key.matches() ? Optional.of(new Secret(key.group(1))) : Optional.empty(),
                    new Secret(header.apply(Wire.ENROLMENT_HEADER))));
        } catch (IllegalArgumentException notAnAgent) {
            return Optional.empty();
        }
    }
}
