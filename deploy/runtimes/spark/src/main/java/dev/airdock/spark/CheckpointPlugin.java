package dev.airdock.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.streaming.StreamingQueryWrapper;
import org.apache.spark.sql.streaming.StreamingQueryListener;
import scala.Option;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Lets a streaming query that has no name resume. Spark gives such a query a new random folder under the default
 * checkpoint location at each start, so it would read all its input again. Here it gets one by its place among them.
 */
public final class CheckpointPlugin implements DriverOnlyPlugin {
    private static final String EXTENSIONS = "spark.sql.extensions";
    private static final Pattern RANDOM = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final UnnamedQueries UNNAMED = new UnnamedQueries();

    /** A plugin adds the extension, since a job's code may set that property itself. */
    @Override
    public DriverPlugin driverPlugin() {
        return new DriverPlugin() {
            @Override
            public Map<String, String> init(SparkContext context, PluginContext unused) {
                String others = context.conf().get(EXTENSIONS, "");
                context.conf().set(EXTENSIONS, (others.isBlank() ? "" : others + ",") + Extension.class.getName());
                return Map.of();
            }
        };
    }

    /** Spark makes it by name. */
    public static final class Extension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
        @Override
        public BoxedUnit apply(SparkSessionExtensions extensions) {
            extensions.injectPostHocResolutionRule(Numbering::new);
            return BoxedUnit.UNIT;
        }
    }

    /** Only a start is told of at once, so a failure is read from the query itself. */
    private static final class Starts extends StreamingQueryListener {
        private final SparkSession session;

        Starts(SparkSession session) {
            this.session = session;
        }

        @Override
        public void onQueryStarted(QueryStartedEvent event) {
            if (session.streams().get(event.id()) instanceof StreamingQueryWrapper query) {
                UNNAMED.noteStart(query);
            }
        }

        @Override
        public void onQueryProgress(QueryProgressEvent event) {}

        @Override
        public void onQueryTerminated(QueryTerminatedEvent event) {}
    }

    private static final class Numbering extends Rule<LogicalPlan> {
        private final SparkSession session;
        private final AtomicBoolean listening = new AtomicBoolean();

        Numbering(SparkSession session) {
            this.session = session;
        }

        @Override
        public LogicalPlan apply(LogicalPlan plan) {
            Option<String> location = session.sessionState().conf().checkpointLocation();
            if (!(plan instanceof WriteToStream write) || write.name() != null || location.isEmpty()) {
                return plan;
            }
            try {
                Path chosen = new Path(write.resolvedCheckpointLocation());
                Path folder = new Path(location.get());
                FileSystem files = folder.getFileSystem(session.sessionState().newHadoopConf());
                if (!RANDOM.matcher(chosen.getName()).matches()
                        || !files.makeQualified(folder).equals(chosen.getParent())
                        || files.listStatus(chosen).length > 0) {
                    return plan;
                }
                if (!listening.getAndSet(true)) {
                    session.streams().addListener(new Starts(session));
                }
                Path lasting = new Path(chosen.getParent(), UNNAMED.folderFor(write));
                files.mkdirs(lasting);
                files.delete(chosen, false);
                return write.copy(
                        write.name(),
                        lasting.toString(),
                        write.sink(),
                        write.outputMode(),
                        write.deleteCheckpointOnStop(),
                        write.inputQuery(),
                        write.catalogAndIdent(),
                        write.catalogTable());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
