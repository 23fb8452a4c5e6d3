package dev.airdock.zeppelin;

import java.util.Properties;
import org.apache.zeppelin.interpreter.InterpreterContext;
import org.apache.zeppelin.interpreter.InterpreterException;
import org.apache.zeppelin.interpreter.InterpreterResult;
import org.apache.zeppelin.spark.SparkInterpreter;
import org.apache.zeppelin.spark.SparkSqlInterpreter;

/** {@code %spark.sql}, able to see the classes and functions of {@code %spark}, which Zeppelin's cannot on Scala 2.12. */
public final class SqlInterpreter extends SparkSqlInterpreter {
    public SqlInterpreter(Properties properties) {
        super(properties);
    }

    @Override
    public InterpreterResult internalInterpret(String text, InterpreterContext context) throws InterpreterException {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(getInterpreterInTheSameSessionByClassName(SparkInterpreter.class)
                .getScalaShellClassLoader());
        try {
            return super.internalInterpret(text, context);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }
}
