package dev.airdock.system.ec2;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A launch is accepted. Its instance is listed once as pending, and then as terminated with a reason. */
final class DeathWhilePending extends Fault {
    private final String code;
    private final Set<String> doomed = ConcurrentHashMap.newKeySet();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    DeathWhilePending(String code) {
        this.code = code;
    }

    /** One call at a time, so that no listing catches the instance running. */
    @Override
    public synchronized Reply answer(Call call, Function<Call, Reply> next) {
        Reply reply = next.apply(call);
        if (call.does("RunInstances") && reply.succeeded() && strike()) {
            String id = Reply.text(reply.body(), "instanceId");
            doomed.add(id);
            next.apply(call.with(
                    Map.of("Action", "TerminateInstances", "Version", call.get("Version"), "InstanceId.1", id)));
        }
        return call.is("DescribeInstances") ? reply.changeItems(this::show) : reply;
    }

    private String show(String item) {
        String id = Reply.text(item, "instanceId");
        if (!doomed.contains(id)) {
            return item;
        }
        return seen.add(id)
                ? Reply.set(Reply.set(item, "stateReason", ""), "instanceState", "<code>0</code><name>pending</name>")
                : Reply.set(
                        item,
                        "stateReason",
                        "<code>%s</code><message>%1$s: The launch failed</message>".formatted(code));
    }
}
