package dev.airdock.thrift;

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
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;
import javassist.expr.NewExpr;
import org.jspecify.annotations.Nullable;

/**
 * Binds Zeppelin's Thrift ports to one address: {@code -javaagent:thrift-binder.jar=ADDRESS}. They have no
 * authentication, they run whatever they are sent, and Zeppelin has no setting that keeps them off any interface.
 */
public final class ThriftBinder implements ClassFileTransformer {
    /** Thrift's listener, wherever it is shaded to, and Zeppelin's search for a free port, which listens briefly. */
    private static final List<String> LISTENERS =
            List.of("org/apache/thrift/transport/TServerSocket", "interpreter/remote/RemoteInterpreterUtils");

    private final String addressExpression;

    ThriftBinder(InetAddress address) {
        addressExpression = "java.net.InetAddress.getByName(\"" + address.getHostAddress() + "\")";
    }

    public static void premain(String address, Instrumentation instrumentation) throws IOException {
        instrumentation.addTransformer(new ThriftBinder(InetAddress.getByName(address)));
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        if (name == null || !isListener(name)) {
            return null;
        }
        try {
            ClassPool pool = new ClassPool();
            pool.appendClassPath(new LoaderClassPath(loader));
            CtClass listener = pool.makeClass(new ByteArrayInputStream(original));
            listener.instrument(new Rebinding());
            return listener.toBytecode();
        } catch (IOException | CannotCompileException | RuntimeException | LinkageError e) {
            // The JVM would ignore the exception and load the class as it is, open to every interface.
            System.err.println("Cannot keep " + name + " on one address: " + e);
            Runtime.getRuntime().halt(1);
            return null;
        }
    }

    /** Runs as each class loads, the JDK's own for lambdas and streams among them, so it can use neither. */
    private static boolean isListener(String name) {
        for (String listener : LISTENERS) {
            if (name.endsWith(listener)) {
                return true;
            }
        }
        return false;
    }

    private final class Rebinding extends ExprEditor {
        @Override
        public void edit(MethodCall call) throws CannotCompileException {
            if (call.getClassName().equals("java.net.ServerSocket")
                    && call.getMethodName().equals("bind")) {
                String port = "((java.net.InetSocketAddress) $1).getPort()";
                call.replace(
                        "$1 = new java.net.InetSocketAddress(" + addressExpression + ", " + port + "); $proceed($$);");
            }
        }

        @Override
        public void edit(NewExpr creation) throws CannotCompileException {
            if (creation.getClassName().equals("java.net.ServerSocket")
                    && creation.getSignature().equals("(I)V")) {
                creation.replace("$_ = new java.net.ServerSocket($1, 0, " + addressExpression + ");");
            }
        }
    }
}
