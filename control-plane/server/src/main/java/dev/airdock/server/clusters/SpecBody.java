package dev.airdock.server.clusters;

import dev.airdock.core.spec.ClusterSpec;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.http.MediaType;

/** Tells OpenAPI that a route takes a spec, which it reads from the raw bytes so that errors can name a line. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@RequestBody(
        required = true,
        content = {
            @Content(
                    mediaType = MediaType.APPLICATION_JSON_VALUE,
                    schema = @Schema(implementation = ClusterSpec.class)),
            @Content(mediaType = MediaType.APPLICATION_YAML_VALUE, schema = @Schema(implementation = ClusterSpec.class))
        })
public @interface SpecBody {}
