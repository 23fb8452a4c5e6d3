package dev.airdock.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.core.spec.SpecReader;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/**
 * Reads a request's body once, up to a limit, after its sender is known. Reading it first also keeps the servlet
 * container from parsing a file as a form, which is the type that {@code curl} gives it. A route sets its limit with
 * {@link BodyLimit} or {@link StreamedBody}; the console's forms are left to the container.
 */
@Component
@org.springframework.core.annotation.Order(BoundedBodies.ORDER)
public class BoundedBodies extends OncePerRequestFilter {
    /** After Spring Security's filters. */
    public static final int ORDER = 0;

    private static final String BYTES = BoundedBodies.class.getName();

    /** What the servlet container parses of a form. */
    private static final int FORM_BYTES = 2 << 20;

    private final FilterRefusals refusals;
    private final HandlerMapping routes;
    private final Room room = new Room(32);

    BoundedBodies(FilterRefusals refusals, @Qualifier("requestMappingHandlerMapping") HandlerMapping routes) {
        this.refusals = refusals;
        this.routes = routes;
    }

    /** The body as it was sent, whatever its content type says. Empty for a page's form, and for a streamed body. */
    public static byte[] of(HttpServletRequest request) {
        return requireNonNullElse((byte[]) request.getAttribute(BYTES), new byte[0]);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getMethod().equals("GET");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        HandlerMethod route = route(request);
        BodyLimit declared = route == null ? null : route.getMethodAnnotation(BodyLimit.class);
        if (declared != null) {
            read(declared.value(), request, response, chain);
        } else if (route != null && route.hasMethodAnnotation(StreamedBody.class)) {
            chain.doFilter(request, response);
        } else if (route == null || route.getBeanType().isAnnotationPresent(RestController.class)) {
            read(SpecReader.MAX_BYTES, request, response, chain);
        } else if (request.getContentLengthLong() > FORM_BYTES) {
            refusals.send(request, response, tooLarge(FORM_BYTES));
        } else {
            chain.doFilter(request, response);
        }
    }

    /** Null where no route takes the request, which the dispatcher will explain. */
    private @Nullable HandlerMethod route(HttpServletRequest request) {
        try {
            ServletRequestPathUtils.parseAndCache(request);
            HandlerExecutionChain found = routes.getHandler(request);
            return found != null && found.getHandler() instanceof HandlerMethod method ? method : null;
        } catch (Exception mismatch) {
            return null;
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                HttpStatus.CONTENT_TOO_LARGE,
                "The body is over this route's limit of " + limit / 1024 + " KiB. Send a smaller one.");
    }

    private void read(int limit, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        long announced = request.getContentLengthLong();
        if (announced > limit) {
            refusals.send(request, response, tooLarge(limit));
            return;
        }
        try (Room.Stay unused = room.enter(announced < 0 ? limit : announced)) {
            pass(request.getInputStream().readNBytes(limit + 1), limit, request, response, chain);
        } catch (Refusal busy) {
            refusals.send(request, response, busy);
        }
    }

    private void pass(
            byte[] bytes, int limit, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (bytes.length > limit) {
            refusals.send(request, response, tooLarge(limit));
            return;
        }
        request.setAttribute(BYTES, bytes);
        ServletInputStream again = new Replay(new ByteArrayInputStream(bytes));
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public ServletInputStream getInputStream() {
                        return again;
                    }
                },
                response);
    }

    private static final class Replay extends ServletInputStream {
        private final ByteArrayInputStream bytes;

        Replay(ByteArrayInputStream bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read() {
            return bytes.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            return bytes.read(into, offset, length);
        }

        @Override
        public boolean isFinished() {
            return bytes.available() == 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setReadListener(ReadListener listener) {
            throw new IllegalStateException("The body has been read already");
        }
    }
}
