package dev.airdock.protocol;

import org.jspecify.annotations.Nullable;

/**
 * One service, as its agent sees it.
 *
 * @param answer the engine's last answer; null unless it answers now
 * @param failure why the service could not be started under this generation, with the lines of its log that say so. It
 *     stays through the retries, and is cleared when the service runs or the generation rises
 */
public record ServiceReport(
        Service service,
        State state,
        @Nullable Long pid,
        @Nullable EngineAnswer answer,
        @Nullable String failure) {

    public enum State {
        /** Its runtimes are being fetched. */
        INSTALLING,
        /** Its process is up, and has not served yet. */
        STARTING,
        /** The engine itself says that it serves. */
        RUNNING,
        /** Its process is up and has served, but now the engine is silent or says that it cannot serve. */
        UNRESPONSIVE,
        /** It has no process, and will be tried again after a pause. */
        FAILED,
        STOPPED,
        /** The agent is out of reach. Only the control plane says this. */
        UNKNOWN
    }
}
