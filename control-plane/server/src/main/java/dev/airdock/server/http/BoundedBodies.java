package dev.airdock.server.http;

import dev.airdock.archive.NoteFile;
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
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Reads a request's body once, up to a limit, after its sender is known. Reading it first also keeps the servlet
 * container from parsing a file as a form, which is the type that {@code curl} gives it.
 */
@Component
@org.springframework.core.annotation.Order(BoundedBodies.ORDER)
public class BoundedBodies extends OncePerRequestFilter {
    /** After Spring Security's filters. */
    public static final int ORDER = 0;

    private static final String BYTES = BoundedBodies.class.getName();

    private final FilterRefusals refusals;

    BoundedBodies(FilterRefusals refusals) {
        this.refusals = refusals;
    }

    /** The body as it was sent, whatever its content type says. */
    public static byte[] of(HttpServletRequest request) {
        return (byte[]) request.getAttribute(BYTES);
    }

    /** A runtime's archive is too large for memory, so its route streams it, up to a limit of its own. */
    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getMethod().equals("PUT") && request.getRequestURI().matches("/api/v1/runtimes/[^/]+/archive");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        int limit = request.getRequestURI().endsWith("/notes") ? NoteFile.MAX_BYTES : SpecReader.MAX_BYTES;
        byte[] bytes = request.getContentLengthLong() > limit
                ? null
                : request.getInputStream().readNBytes(limit + 1);
        if (bytes == null || bytes.length > limit) {
            String message = "The body is over this route's limit of " + limit / 1024 + " KiB. Send a smaller one.";
            refusals.send(request, response, new Refusal(HttpStatus.CONTENT_TOO_LARGE, message));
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
