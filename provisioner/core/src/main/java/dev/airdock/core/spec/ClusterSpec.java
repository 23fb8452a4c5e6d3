package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A valid spec with its defaults filled in. Written as JSON, it reads back as an equal spec. */
public record ClusterSpec(
        String name,
        Provider provider,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String region,
        List<NodeGroup> nodeGroups,
        BackupSchedule backup,
        Overrides properties) {}
