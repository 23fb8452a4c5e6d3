package dev.airdock.cli.client;

import dev.airdock.api.Problem;
import dev.airdock.cli.terminal.Failure;

/** The control plane answered, and said no. */
public final class Refusal extends Failure {
    private final transient Problem problem;

    Refusal(Problem problem) {
        super(problem.detail());
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
