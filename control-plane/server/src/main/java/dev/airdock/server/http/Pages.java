package dev.airdock.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.api.Page;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;

/** Keyset paging: a page's token is the sort key of its last item, so items that come and go shift nothing. */
public final class Pages {
    public static final int SIZE = 200;

    /** One more than a page, which shows whether another follows. */
    public static final Limit LOOK_AHEAD = Limit.of(SIZE + 1);

    private Pages() {}

    /** Makes a page from the sorted items that follow the last page. */
    public static <T, V> Page<V> of(List<T> following, Function<T, String> key, Function<List<T>, List<V>> view) {
        return of(following, SIZE, key, view);
    }

    /** The same for a shorter page. */
    public static <T, V> Page<V> of(
            List<T> following, int size, Function<T, String> key, Function<List<T>, List<V>> view) {
        if (following.size() <= size) {
            return new Page<>(view.apply(following), null);
        }
        return new Page<>(view.apply(following.subList(0, size)), token(key.apply(following.get(size - 1))));
    }

    /** The token that {@link #after} reads that key from. */
    public static String token(String key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(key.getBytes(UTF_8));
    }

    /** The key of the last page's last item, or {@code start} for the first page. */
    public static <K> K after(@Nullable String pageToken, K start, Function<String, K> parse) {
        if (pageToken == null || pageToken.isEmpty()) {
            return start;
        }
        try {
            return parse.apply(new String(Base64.getUrlDecoder().decode(pageToken), UTF_8));
        } catch (IllegalArgumentException e) {
            throw unknownToken(pageToken);
        }
    }

    public static String after(@Nullable String pageToken, String start) {
        return after(pageToken, start, Function.identity());
    }

    public static Refusal unknownToken(@Nullable String pageToken) {
        return Refusal.invalid(
                "pageToken", pageToken, "This list gave no such token.", "Pass nextPageToken as it came.");
    }
}
