package dev.airdock.system.ec2;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Eventual consistency: something new is left out of listings, and is "not found" by calls that name it. */
final class LateVisibility extends Fault {
    private final String maker;
    private final String idElement;
    private final String notFound;
    private final int looks;
    private final Map<String, AtomicInteger> looksLeft = new ConcurrentHashMap<>();

    private LateVisibility(String maker, String idElement, String notFound, int looks) {
        this.maker = maker;
        this.idElement = idElement;
        this.notFound = notFound;
        this.looks = looks;
    }

    /** Each is hidden, with its volumes, from so many calls. */
    static Fault ofInstances(int looks) {
        return new LateVisibility("RunInstances", "instanceId", "InvalidInstanceID.NotFound", looks);
    }

    static Fault ofGroups(int looks) {
        return new LateVisibility("CreateSecurityGroup", "groupId", "InvalidGroup.NotFound", looks);
    }

    /** One good look does not promise the next: a launch alone fails to find the group. */
    static Fault ofGroupsToLaunches() {
        return new Fault() {
            @Override
            public Reply answer(Call call, Function<Call, Reply> next) {
                return call.does("RunInstances") && strike()
                        ? Reply.error(400, "InvalidGroup.NotFound", "The security group does not exist.")
                        : next.apply(call);
            }
        };
    }

    @Override
    public Reply answer(Call call, Function<Call, Reply> next) {
        if (call.without("Filter\\..*").parameters().values().stream().anyMatch(this::hides)) {
            return Reply.error(400, notFound, "The id does not exist.");
        }
        Reply reply = next.apply(call);
        if (call.does(maker) && reply.succeeded()) {
            looksLeft.putIfAbsent(Reply.text(reply.body(), idElement), new AtomicInteger(looks));
        }
        return call.action().startsWith("Describe")
                ? reply.changeItems(item -> hides(Reply.text(item, idElement)) ? "" : item)
                : reply;
    }

    private boolean hides(String id) {
        AtomicInteger left = looksLeft.get(id);
        return left != null && left.getAndDecrement() > 0 && strike();
    }
}
