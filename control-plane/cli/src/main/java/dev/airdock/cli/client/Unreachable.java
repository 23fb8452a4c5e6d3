package dev.airdock.cli.client;

import dev.airdock.cli.terminal.Failure;

/** The control plane gave no answer. It may be restarting. */
public final class Unreachable extends Failure {
    Unreachable(String url, String reason) {
        super("The control plane at " + url + " does not answer (" + reason + "). If it is yours, run `airdock up`.");
    }
}
