package dev.airdock.server.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Lets a servlet filter, which runs before any controller, answer with the same problems. */
@Component
public class FilterRefusals {
    private final HandlerExceptionResolver resolver;

    FilterRefusals(@Qualifier("handlerExceptionResolver") HandlerExceptionResolver resolver) {
        this.resolver = resolver;
    }

    public void send(HttpServletRequest request, HttpServletResponse response, Refusal refusal) {
        resolver.resolveException(request, response, null, refusal);
    }
}
