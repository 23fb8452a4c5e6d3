package dev.airdock.server.health;

import dev.airdock.api.AlertView;
import dev.airdock.api.Page;
import dev.airdock.api.SilenceRequest;
import dev.airdock.api.SilenceView;
import dev.airdock.server.access.Actor;
import dev.airdock.server.clusters.Clusters;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "alerts")
class AlertController {
    private final Alerts alerts;
    private final Silences silences;

    AlertController(Alerts alerts, Silences silences) {
        this.alerts = alerts;
        this.silences = silences;
    }

    @GetMapping("/api/v1/alerts")
    Page<AlertView> listAlerts(
            @AuthenticationPrincipal Actor actor,
            @RequestParam @Nullable String state,
            @RequestParam @Nullable String cluster,
            @RequestParam @Nullable String pageToken) {
        return alerts.list(actor, state, Clusters.narrowedTo(cluster), pageToken);
    }

    @GetMapping("/api/v1/silences")
    Page<SilenceView> listSilences(
            @AuthenticationPrincipal Actor actor,
            @RequestParam @Nullable String cluster,
            @RequestParam @Nullable String pageToken) {
        return silences.list(actor, Clusters.narrowedTo(cluster), pageToken);
    }

    @PostMapping("/api/v1/silences")
    @ResponseStatus(HttpStatus.CREATED)
    SilenceView addSilence(@AuthenticationPrincipal Actor actor, @RequestBody SilenceRequest request) {
        return silences.add(actor, request);
    }

    @DeleteMapping("/api/v1/silences/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void endSilence(@AuthenticationPrincipal Actor actor, @PathVariable long id) {
        silences.end(actor, id);
    }
}
