package dev.airdock.server.http;

import com.google.common.base.Throwables;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import software.amazon.awssdk.core.exception.SdkClientException;

/**
 * Answers 503 while the database or S3 is away, so that clients know to try again. It is the first filter, since a
 * token or a session is looked up before any controller runs.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
class Outages extends OncePerRequestFilter {
    /** PostgreSQL's states for a lost connection, for too many, and for a server that is stopping or starting. */
    private static final String AWAY = "08...|53300|57P0[123]";

    private final FilterRefusals refusals;

    Outages(FilterRefusals refusals) {
        this.refusals = refusals;
    }

    /** Empty if the failure has another cause. */
    static Optional<Refusal> behind(Exception failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SQLTransientConnectionException
                    || (cause instanceof SQLException sql
                            && String.valueOf(sql.getSQLState()).matches(AWAY))) {
                return Optional.of(unreachable("its database"));
            }
            if (cause instanceof SdkClientException sdk && sdk.getCause() instanceof IOException) {
                return Optional.of(unreachable("S3 or AWS"));
            }
        }
        return Optional.empty();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            chain.doFilter(request, response);
        } catch (RuntimeException | ServletException failure) {
            Optional<Refusal> outage = behind(failure);
            if (outage.isEmpty() || response.isCommitted()) {
                throw failure;
            }
            refusals.send(request, response, outage.get());
        }
    }

    private static Refusal unreachable(String what) {
        return new Refusal(
                HttpStatus.SERVICE_UNAVAILABLE,
                "The control plane cannot reach " + what + ". Clusters keep serving. Try again once it is back.");
    }
}
