package dev.airdock.core.spec;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The spec as a JSON Schema, by which an editor completes and checks keys. Only the reader checks how they go together. */
public final class SpecSchema {
    private SpecSchema() {}

    public static JsonNode json() {
        // The newest draft that every editor knows.
        return object().put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "An Airdock cluster")
                .setAll(of(SpecKeys.SPEC));
    }

    private static ObjectNode of(Shape shape) {
        ObjectNode schema = object();
        if (shape instanceof Shape.Text text) {
            schema.put("type", "string");
            addAll(schema, "examples", text.suggestions());
        } else if (shape instanceof Shape.Choice choice) {
            addAll(schema, "enum", choice.values());
        } else if (shape instanceof Shape.Count count) {
            schema.put("type", "integer").put("minimum", count.least()).put("maximum", count.most());
        } else if (shape instanceof Shape.Flag) {
            schema.put("type", "boolean");
        } else if (shape instanceof Shape.ListOf list) {
            schema.put("type", "array").set("items", of(list.item()));
        } else if (shape instanceof Shape.MapOf map) {
            schema.put("type", "object").set("additionalProperties", of(map.value()));
        } else if (shape instanceof Shape.Either either) {
            schema.putArray("anyOf").add(of(either.brief())).add(of(either.whole()));
        } else if (shape instanceof Shape.Section section) {
            describe(section, schema);
        }
        return schema;
    }

    private static void describe(Shape.Section section, ObjectNode schema) {
        schema.put("type", "object").put("additionalProperties", false);
        addAll(
                schema,
                "required",
                section.keys().stream()
                        .filter(key -> key.usual().equals(Shape.Setting.REQUIRED))
                        .map(Shape.Setting::name)
                        .toList());
        ObjectNode properties = schema.putObject("properties");
        for (Shape.Setting key : section.keys()) {
            String usual = key.usual().equals(Shape.Setting.REQUIRED) ? "" : " Default: " + key.usual() + ".";
            properties
                    .putObject(key.name())
                    .put("description", withoutLinks(key.meaning() + "." + usual))
                    .setAll(of(key.shape()));
        }
    }

    private static void addAll(ObjectNode schema, String keyword, List<String> values) {
        if (!values.isEmpty()) {
            ArrayNode array = schema.putArray(keyword);
            values.forEach(array::add);
        }
    }

    private static String withoutLinks(String markdown) {
        return markdown.replaceAll("\\[([^]]+)]\\([^)]+\\)", "$1");
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
