package dev.airdock.server.access;

import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.api.TokenView;
import dev.airdock.protocol.Secret;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.vault.Digest;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Issues, finds and revokes API tokens. Only a token's hash is stored. */
@Component
@Transactional
class Tokens {
    private static final String CONFIGURED_ADMIN = "admin";
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} ._@-]{0,63}");

    private final Audit audit;
    private final TokenRows rows;
    private final Clock clock;

    Tokens(Audit audit, TokenRows rows, Clock clock) {
        this.audit = audit;
        this.rows = rows;
        this.clock = clock;
    }

    /** The first token comes from the installation's settings, since issuing one takes one. */
    void admitConfiguredAdmin(Secret token) {
        rows.putAdmin(CONFIGURED_ADMIN, Digest.of(token), clock.instant());
    }

    @Transactional(readOnly = true)
    Optional<Actor> authenticate(Secret token) {
        return rows.findByTokenHash(Digest.of(token)).map(TokenRow::toActor);
    }

    TokenView issue(Actor actor, @Nullable String name, @Nullable Role role) {
        audit.act(actor, Role.ADMIN, "issue tokens", null, "token=" + name + " role=" + role);
        if (name == null || !NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "name",
                    name,
                    "It is not a token's name.",
                    "Use up to 64 letters, digits, spaces and . _ @ -, starting with a letter or a digit.");
        }
        if (role == null) {
            throw Refusal.invalid("role", null, "It is missing.", "Use one of " + Arrays.toString(Role.values()) + ".");
        }
        Secret token = new Secret("adk_" + Secret.generate().reveal());
        Instant now = clock.instant();
        if (rows.insert(name, role.name(), Digest.of(token), now) == 0) {
            throw Refusal.conflict("A token named '" + name + "' exists. Revoke it, or choose another name.");
        }
        return new TokenView(name, role, now, token.reveal());
    }

    Page<TokenView> list(Actor actor, @Nullable String pageToken) {
        audit.read(actor, Role.ADMIN, "list tokens", null);
        return Pages.of(
                rows.findByNameGreaterThanOrderByName(Pages.after(pageToken, ""), Pages.LOOK_AHEAD),
                row -> row.name,
                page -> page.stream().map(TokenRow::toView).toList());
    }

    void revoke(Actor actor, String name) {
        audit.act(actor, Role.ADMIN, "revoke tokens", null, "token=" + name);
        if (name.equals(CONFIGURED_ADMIN)) {
            throw Refusal.conflict("The token 'admin' comes from the setting airdock.access.admin-token, and would "
                    + "return at the next start. Change that setting to replace it.");
        }
        rows.delete(rows.findById(name).orElseThrow(() -> Refusal.notFound("There is no token named '" + name + "'.")));
    }
}
