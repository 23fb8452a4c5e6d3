package dev.airdock.server.operations;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Primary;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * With {@code -Dairdock.shaken=FOLDER}, the runner breaks off before each plan's steps, and the next time performs each
 * twice and breaks off after them. It then has only the database to go on, as after a crash, and the tests must pass all
 * the same. The folder gets a file for each kind in {@code known}, and one in {@code shaken} once that has been.
 */
@Primary
@Component
@ConditionalOnProperty("airdock.shaken")
class ShakenKinds extends Kinds {
    private final Set<UUID> brokenOff = ConcurrentHashMap.newKeySet();
    private final ObjectProvider<OperationKind<?, ?>> kinds;
    private final Path folder;

    ShakenKinds(ObjectProvider<OperationKind<?, ?>> kinds, @Value("${airdock.shaken}") String folder) {
        super(kinds);
        this.kinds = kinds;
        this.folder = Path.of(folder);
    }

    @EventListener(ApplicationReadyEvent.class)
    void list() {
        kinds.stream().filter(kind -> !isScripted(kind)).forEach(kind -> mark("known", kind));
    }

    @Override
    OperationKind<?, ?> named(String name) {
        OperationKind<?, ?> kind = super.named(name);
        if (isScripted(kind)) {
            return kind;
        }
        ProxyFactory factory = new ProxyFactory(kind);
        factory.setInterfaces(OperationKind.class);
        factory.addAdvice((MethodInterceptor)
                call -> call.getMethod().getName().equals("work") ? shake(kind, call) : call.proceed());
        return (OperationKind<?, ?>) factory.getProxy();
    }

    @SuppressWarnings("unchecked")
    private <S> List<Runnable> shake(OperationKind<?, S> kind, MethodInvocation call) {
        List<S> steps = (List<S>) call.getArguments()[0];
        Operation operation = (Operation) call.getArguments()[1];
        Lease lease = (Lease) call.getArguments()[2];
        if (brokenOff.add(operation.id())) {
            throw new CancellationException("before the steps");
        }
        brokenOff.remove(operation.id());
        return kind.work(steps, operation, lease).stream()
                .<Runnable>map(piece -> () -> {
                    piece.run();
                    piece.run();
                    mark("shaken", kind);
                })
                .toList();
    }

    /** The runner's own tests count their steps. Their class is not there when this one is lent to a built server. */
    private static boolean isScripted(OperationKind<?, ?> kind) {
        return kind.getClass().getSimpleName().equals("Scripted");
    }

    private void mark(String list, OperationKind<?, ?> kind) {
        try {
            Files.write(Files.createDirectories(folder.resolve(list)).resolve(kind.name()), new byte[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
