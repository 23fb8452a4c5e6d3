package dev.airdock.server.settings;

import com.google.common.base.Throwables;
import java.util.Optional;
import java.util.stream.Stream;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.core.Ordered;

/** Reports a start that the administrator can mend in one message. Anything else keeps its stack trace. */
class StartFailures implements SpringBootExceptionReporter, Ordered {
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public boolean reportException(Throwable failure) {
        Optional<String> message = Throwables.getCausalChain(failure).stream()
                .flatMap(cause -> Stream.ofNullable(explain(cause)))
                .findFirst();
        message.ifPresent(text -> System.err.println("airdock: " + text));
        return message.isPresent();
    }

    private static @Nullable String explain(Throwable cause) {
        if (cause instanceof BadSettingException) {
            return cause.getMessage();
        }
        if (cause.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
            var first = unknown.getUnboundProperties().iterator().next();
            return BadSettingException.unknown(first.getName().toString()).getMessage();
        }
        if (cause instanceof BindException wrong) {
            return wrong.getName() + " is not valid: "
                    + Throwables.getRootCause(wrong).getMessage() + ". docs/server.md says what it takes.";
        }
        if (cause instanceof FlywayException) {
            return "Airdock needs a database that is empty, or that this version or an earlier one has used. "
                    + "Check spring.datasource.url. " + cause.getMessage();
        }
        return null;
    }
}
