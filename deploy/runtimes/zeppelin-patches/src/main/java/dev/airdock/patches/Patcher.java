package dev.airdock.patches;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.security.ProtectionDomain;
import java.util.List;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.LoaderClassPath;
import javassist.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Patches classes as they load: {@code -javaagent:zeppelin-patches.jar=ADDRESS}, where that is the node's own. With
 * {@code ADDRESS,bind-only}, Zeppelin is left as it is but for Thrift's address, so that a stock one is safe to run.
 */
public final class Patcher implements ClassFileTransformer {
    private static final String BIND_ONLY = ",bind-only";

    private final List<Patch> patches;

    Patcher(InetAddress address) {
        this(List.of(
                new ThriftBinder(address),
                new LiteralPaths(),
                new ClosedNotes(),
                new PassingNotes(),
                new NoteRemoval(),
                new JobLinks(),
                new GroupSuccessor(),
                new WardenHooks(),
                new JobForms(),
                new ScalaShells(),
                new ScalaVersion(),
                new NoteSwapStart()));
    }

    private Patcher(List<Patch> patches) {
        this.patches = patches;
    }

    public static void premain(String argument, Instrumentation instrumentation) throws IOException {
        InetAddress address = InetAddress.getByName(argument.replace(BIND_ONLY, ""));
        instrumentation.addTransformer(
                argument.endsWith(BIND_ONLY) ? new Patcher(List.of(new ThriftBinder(address))) : new Patcher(address));
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        byte[] patched = null;
        for (Patch patch : patches) {
            if (name != null && patch.appliesTo(name)) {
                patched = apply(patch, loader, name, patched == null ? original : patched);
            }
        }
        return patched;
    }

    private static byte @Nullable [] apply(Patch patch, ClassLoader loader, String name, byte[] original) {
        try {
            ClassPool pool = new ClassPool();
            pool.appendClassPath(new LoaderClassPath(loader));
            CtClass patched = pool.makeClass(new ByteArrayInputStream(original));
            patch.apply(patched);
            return patched.toBytecode();
        } catch (IOException | CannotCompileException | NotFoundException | RuntimeException | LinkageError e) {
            // The JVM would ignore the exception and load the class as it is: open to every interface, for one.
            System.err.println("Cannot patch " + name + ": " + e);
            Runtime.getRuntime().halt(1);
            return null;
        }
    }
}
