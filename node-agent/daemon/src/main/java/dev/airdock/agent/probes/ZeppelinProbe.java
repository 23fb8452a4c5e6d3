package dev.airdock.agent.probes;

import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.Probe;

/** Asks Zeppelin for its version, which passes through its login and its REST API. */
final class ZeppelinProbe implements EngineProbe {
    private final JsonPage version;

    ZeppelinProbe(Probe.Zeppelin target) {
        version = new JsonPage(target.url().resolve("api/version"), target.login());
    }

    @Override
    public EngineAnswer ask() throws Exception {
        return new EngineAnswer(
                true,
                false,
                0,
                "version " + version.read().requiredAt("/body/version").asString());
    }
}
