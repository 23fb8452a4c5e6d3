package dev.airdock.core.clusters;

/**
 * What operations have made of a cluster so far. Only their steps change it.
 *
 * @param hasServed whether it ever came up; until then it can hold nothing of a user's
 * @param notesAtRisk whether its notes may have changed since a final backup
 */
public record Standing(Phase phase, Ring ring, boolean hasServed, boolean notesAtRisk, Whereabouts notes) {
    public static final Standing NEW = new Standing(Phase.UNSETTLED, Ring.NEW, false, false, Whereabouts.NOWHERE);

    public enum Phase {
        RUNNING,
        STOPPED,
        /** Between the two. With no operation under way, the last one failed. */
        UNSETTLED
    }

    public enum Ring {
        /** No one can have written a row, so Cassandra may take the fast start. */
        NEW,
        /** The stock superuser is disabled and Airdock's accounts exist. */
        SECURED
    }

    /** Whether it has come up, and has not been stopped since. */
    public boolean meantToServe() {
        return hasServed && phase != Phase.STOPPED;
    }

    public Standing in(Phase next) {
        return new Standing(next, ring, hasServed, notesAtRisk, notes);
    }

    public Standing with(Ring next) {
        return new Standing(phase, next, hasServed, notesAtRisk, notes);
    }

    public Standing with(Whereabouts next) {
        return new Standing(phase, ring, hasServed, notesAtRisk, next);
    }

    public Standing serving() {
        return new Standing(Phase.RUNNING, ring, true, true, notes);
    }

    /** About to be taken down, with its notes past any further loss or not. */
    public Standing leaving(boolean nothingToLose) {
        return new Standing(Phase.UNSETTLED, ring, hasServed, notesAtRisk && !nothingToLose, notes);
    }
}
