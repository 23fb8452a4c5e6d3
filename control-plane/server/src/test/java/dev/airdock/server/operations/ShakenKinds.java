package dev.airdock.server.operations;

import dev.airdock.server.Scripted;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Primary;

/**
 * With {@code -Dairdock.shaken=true}, the runner breaks off before each plan's steps, and the next time performs each
 * twice and breaks off after them. It then has only the database to go on, as after a crash, and the server's tests
 * must pass all the same.
 */
@Primary
@ConditionalOnBooleanProperty("airdock.shaken")
public class ShakenKinds extends Kinds {
    private final Set<UUID> brokenOff = ConcurrentHashMap.newKeySet();
    private final Set<String> shaken = ConcurrentHashMap.newKeySet();

    ShakenKinds(ObjectProvider<OperationKind<?, ?>> kinds) {
        super(kinds);
    }

    @Override
    OperationKind<?, ?> named(String name) {
        OperationKind<?, ?> kind = super.named(name);
        // The runner's own tests count their steps.
        if (kind instanceof Scripted) {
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
                    if (shaken.add(kind.name())) {
                        System.out.println("Shaken: " + kind.name());
                    }
                })
                .toList();
    }
}
