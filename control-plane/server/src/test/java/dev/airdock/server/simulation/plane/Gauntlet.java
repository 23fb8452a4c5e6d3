package dev.airdock.server.simulation.plane;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Chooses faults so that each step of a run meets a crash before it, a repeat, and a crash after it, once each. */
final class Gauntlet {
    private final boolean on;
    private final Set<Object> struckBefore = new HashSet<>();
    private final Set<Object> struckAfter = new HashSet<>();
    private boolean hasStepped = true;

    Gauntlet(boolean on) {
        this.on = on;
    }

    /** Never twice in a row, since a step that holds the time is another each time that it is planned. */
    boolean strikesBefore(UUID operation, Object step) {
        boolean strikes = on && hasStepped && struckBefore.add(List.of(operation, step));
        hasStepped = !strikes;
        return strikes;
    }

    boolean strikesAfter(UUID operation, Object step) {
        return on && struckAfter.add(List.of(operation, step));
    }
}
