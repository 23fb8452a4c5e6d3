package dev.airdock.system.ec2;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Every listing that can be paged gives one item to a page, each after an empty page that carries a token. */
final class SmallPages extends Fault {
    private static final String PAGED = "Describe(Instances|Volumes|SecurityGroups|Subnets|InstanceTypeOfferings)";

    private final Map<String, Reply> pages = new ConcurrentHashMap<>();

    @Override
    public Reply answer(Call call, Function<Call, Reply> next) {
        Reply later = pages.get(call.get("NextToken"));
        if (later != null) {
            return later;
        }
        Reply whole = next.apply(call);
        List<String> items = whole.items();
        if (!call.action().matches(PAGED) || items.isEmpty() || !strike()) {
            return whole;
        }
        Reply empty = whole.withItems(List.of());
        Reply page = empty;
        for (int i = items.size() - 1; i >= 0; i--) {
            page = before(before(page, whole.withItems(List.of(items.get(i)))), empty);
        }
        return page;
    }

    private Reply before(Reply following, Reply page) {
        String token = UUID.randomUUID().toString();
        pages.put(token, following);
        return page.withNextToken(token);
    }
}
