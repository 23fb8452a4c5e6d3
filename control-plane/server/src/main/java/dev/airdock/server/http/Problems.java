package dev.airdock.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.Problem;
import dev.airdock.core.machines.NoCapacityException;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.core.spec.Violation;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.validation.BindException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.NoHandlerFoundException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Turns whatever stops a request into an RFC 9457 problem. */
@RestControllerAdvice
public class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    /** PostgreSQL's states for a NUL in text and in JSON, which it cannot store. */
    private static final Set<String> NUL_STATES = Set.of("22021", "22P05");

    private static final Map<Class<?>, String> TYPES =
            Map.of(UUID.class, "a UUID", Boolean.class, "true or false", LocalDate.class, "a day, as 2030-12-31");

    /** The client has left, so there is no one to tell. */
    @ExceptionHandler(AsyncRequestNotUsableException.class)
    void abandoned() {}

    @ExceptionHandler
    ResponseEntity<Problem> reply(Exception failure, HttpServletResponse response) throws Exception {
        // A client would take a problem for the rest of its download. The container cuts the connection instead.
        if (response.isCommitted()) {
            throw failure;
        }
        Problem problem = of(failure);
        return ResponseEntity.status(problem.status())
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(problem);
    }

    public static Problem of(Exception failure) {
        if (failure instanceof Refusal refusal) {
            return refused(refusal);
        }
        if (failure instanceof InvalidSpecException invalid) {
            return problem(Problem.PLAIN, HttpStatus.BAD_REQUEST, invalid.getMessage(), invalid.violations());
        }
        if (failure instanceof NoCapacityException full) {
            return problem(Problem.NO_CAPACITY, HttpStatus.CONFLICT, full.getMessage(), List.of());
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return wrongType(mismatch.getName(), mismatch);
        }
        if (failure instanceof BindException form
                && form.getFieldError() != null
                && form.getFieldError().contains(TypeMismatchException.class)) {
            return wrongType(
                    form.getFieldError().getField(), form.getFieldError().unwrap(TypeMismatchException.class));
        }
        if (failure instanceof HttpMessageNotReadableException unreadable) {
            return unreadable(unreadable);
        }
        if (failure instanceof NoHandlerFoundException unknown) {
            return refused(Refusal.notFound(
                    "There is no route " + unknown.getRequestURL() + ". /api/openapi.json lists those there are."));
        }
        if (failure instanceof DataIntegrityViolationException unstorable
                && unstorable.getRootCause() instanceof SQLException sql
                && NUL_STATES.contains(sql.getSQLState())) {
            return refused(new Refusal(HttpStatus.BAD_REQUEST, "The request holds a NUL character. Remove it."));
        }
        return Outages.behind(failure).map(Problems::refused).orElseGet(() -> other(failure));
    }

    private static Problem refused(Refusal refusal) {
        return problem(Problem.PLAIN, refusal.status(), refusal.getMessage(), refusal.violations());
    }

    private static Problem wrongType(String field, TypeMismatchException mismatch) {
        Class<?> type = requireNonNullElse(mismatch.getRequiredType(), Object.class);
        String wanted = type.isEnum()
                ? "one of " + Arrays.toString(type.getEnumConstants())
                : TYPES.getOrDefault(ClassUtils.resolvePrimitiveIfNecessary(type), "a whole number");
        String value = ObjectUtils.nullSafeConciseToString(
                mismatch.getValue() instanceof String[] values ? values[0] : mismatch.getValue());
        return refused(Refusal.invalid(field, value, "'" + value + "' is not valid.", "Give " + wanted + "."));
    }

    private static Problem unreadable(HttpMessageNotReadableException unreadable) {
        String described = "Send the JSON object that /api/openapi.json describes.";
        if (!(unreadable.getCause() instanceof JacksonException json)) {
            return refused(Refusal.invalid("body", null, "There is none.", described));
        }
        String field = json.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("body");
        if (json instanceof UnrecognizedPropertyException unknown) {
            return refused(Refusal.invalid(
                    field, null, "There is no such field.", "Use one of " + unknown.getKnownPropertyIds() + "."));
        }
        if (json instanceof InvalidFormatException format
                && format.getTargetType().isEnum()) {
            String value = String.valueOf(format.getValue());
            String choices = Arrays.toString(format.getTargetType().getEnumConstants());
            return refused(
                    Refusal.invalid(field, value, "'" + value + "' is not valid.", "Use one of " + choices + "."));
        }
        return refused(Refusal.invalid(field, null, "It is not JSON of the right shape.", described));
    }

    private static Problem other(Exception failure) {
        if (failure instanceof ErrorResponse springs) {
            HttpStatus status = HttpStatus.valueOf(springs.getStatusCode().value());
            return problem(Problem.PLAIN, status, springs.getBody().getDetail(), List.of());
        }
        UUID reference = UUID.randomUUID();
        LOG.error("Request failed, reference {}", reference, failure);
        return refused(new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR,
                "The control plane could not finish this request. Its log has the cause under " + reference + "."));
    }

    private static Problem problem(
            String type, HttpStatus status, @Nullable String detail, List<Violation> violations) {
        String title = status.getReasonPhrase();
        return new Problem(type, title, status.value(), requireNonNullElse(detail, title), violations);
    }
}
