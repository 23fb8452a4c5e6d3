package dev.airdock.cli.client;

import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API's JSON. It is kept as a tree, so that {@code --output json} shows fields that this CLI does not know. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private Json() {}

    public static JsonNode parse(byte[] bytes) {
        return MAPPER.readTree(bytes);
    }

    public static JsonNode of(Object value) {
        return MAPPER.valueToTree(value);
    }

    public static <T> T as(JsonNode json, Class<T> type) {
        return MAPPER.treeToValue(json, type);
    }

    public static <T> List<T> items(JsonNode page, Class<T> type) {
        return page.path("items").valueStream().map(item -> as(item, type)).toList();
    }
}
