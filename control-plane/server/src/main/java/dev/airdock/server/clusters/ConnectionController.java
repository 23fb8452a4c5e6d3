package dev.airdock.server.clusters;

import dev.airdock.api.ConnectionView;
import dev.airdock.server.access.Actor;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "clusters")
class ConnectionController {
    private final Connections connections;

    ConnectionController(Connections connections) {
        this.connections = connections;
    }

    /** A POST, so that nothing caches the password or fetches it ahead of being asked. */
    @PostMapping("/api/v1/clusters/{name}/connection")
    ConnectionView revealConnection(@AuthenticationPrincipal Actor actor, @PathVariable String name) {
        return connections.reveal(actor, name);
    }
}
