package dev.airdock.server.access;

import dev.airdock.api.Page;
import dev.airdock.api.TokenRequest;
import dev.airdock.api.TokenView;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tokens")
@Tag(name = "tokens")
class TokenController {
    private final Tokens tokens;

    TokenController(Tokens tokens) {
        this.tokens = tokens;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    TokenView issueToken(@AuthenticationPrincipal Actor actor, @RequestBody TokenRequest request) {
        return tokens.issue(actor, request.name(), request.role());
    }

    @GetMapping
    Page<TokenView> listTokens(@AuthenticationPrincipal Actor actor, @RequestParam @Nullable String pageToken) {
        return tokens.list(actor, pageToken);
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeToken(@AuthenticationPrincipal Actor actor, @PathVariable String name) {
        tokens.revoke(actor, name);
    }
}
