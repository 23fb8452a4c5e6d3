package dev.airdock.server.http;

import dev.airdock.api.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;

/** What OpenAPI says of every route, which the controllers' signatures cannot show. */
@Configuration(proxyBeanMethods = false)
class ApiDescription {
    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info().title("Airdock").version("1"))
                .components(new Components()
                        .addSecuritySchemes(
                                "token",
                                new SecurityScheme()
                                        .type(SecurityScheme.Type.HTTP)
                                        .scheme("bearer")))
                .addSecurityItem(new SecurityRequirement().addList("token"));
    }

    @Bean
    OpenApiCustomizer sharedParts() {
        return api -> {
            ModelConverters.getInstance(true).readAll(Problem.class).forEach(api.getComponents()::addSchemas);
            api.getPaths().values().forEach(path -> {
                path.readOperations().forEach(ApiDescription::addProblem);
                if (path.getPost() != null) {
                    path.getPost()
                            .addParametersItem(new HeaderParameter()
                                    .name("Idempotency-Key")
                                    .description("A repeat within a day gets the first reply, and does nothing.")
                                    .schema(new StringSchema()));
                }
            });
        };
    }

    private static void addProblem(Operation route) {
        var problem = new io.swagger.v3.oas.models.media.MediaType().schema(new Schema<>().$ref("Problem"));
        route.getResponses()
                .addApiResponse(
                        "default",
                        new ApiResponse()
                                .description("The cause and the fix")
                                .content(
                                        new Content().addMediaType(MediaType.APPLICATION_PROBLEM_JSON_VALUE, problem)));
    }
}
