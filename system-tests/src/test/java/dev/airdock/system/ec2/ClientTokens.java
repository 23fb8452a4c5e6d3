package dev.airdock.system.ec2;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** EC2's idempotent launch, and the filter that finds its instance. moto has neither. */
final class ClientTokens implements Stage {
    private static final int MAX_LENGTH = 64;

    /** An account has one subnet to a zone, so the subnet stands for the zone, in which a token is scoped. */
    private record Key(String token, String subnet) {}

    private record Use(Map<String, String> parameters, Reply reply) {}

    private final Map<Key, Use> uses = new HashMap<>();

    @Override
    public Reply answer(Call call, Function<Call, Reply> next) {
        if (call.does("RunInstances") && !call.get("ClientToken").isEmpty()) {
            return launch(call, next);
        }
        return call.filter("client-token")
                .map(filter -> list(call, filter, next))
                .orElseGet(() -> next.apply(call));
    }

    private synchronized Reply launch(Call call, Function<Call, Reply> next) {
        Key key = new Key(call.get("ClientToken"), call.get("SubnetId"));
        if (!key.token().matches("\\p{ASCII}{1," + MAX_LENGTH + "}")) {
            return Reply.error(400, "InvalidParameterValue", "A client token has at most 64 ASCII characters.");
        }
        Use use = uses.get(key);
        if (use == null) {
            Reply reply = next.apply(call);
            if (reply.succeeded()) {
                uses.put(key, new Use(call.parameters(), reply));
            }
            return reply;
        }
        if (!use.parameters().equals(call.parameters())) {
            return Reply.error(400, "IdempotentParameterMismatch", "The token was used with other arguments.");
        }
        String id = Reply.text(use.reply().body(), "instanceId");
        Reply now = next.apply(
                call.with(Map.of("Action", "DescribeInstances", "Version", call.get("Version"), "InstanceId.1", id)));
        return Reply.isTerminated(now.body())
                ? Reply.error(400, "IdempotentInstanceTerminated", "The token's instance has been terminated.")
                : use.reply();
    }

    /** moto is given a filter that passes everything in its place, which keeps the others' numbers. */
    private static Reply list(Call call, String filter, Function<Call, Reply> next) {
        List<String> tokens = call.list(filter + ".Value");
        Map<String, String> parameters =
                call.without(Pattern.quote(filter) + "\\..*").parameters();
        parameters.putAll(Map.of(filter + ".Name", "owner-id", filter + ".Value.1", "123456789012"));
        return next.apply(call.with(parameters))
                .changeItems(item -> tokens.contains(Reply.text(item, "clientToken")) ? item : "");
    }
}
