package dev.airdock.core.machines;

import dev.airdock.core.sizing.Sizing;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of the agent's jars, which are in {@code libraries}, for the node whose folder is {@code root}. */
public record AgentProgram(String java, String libraries, String root) {
    /** The heap is little more than what is in use, and what is no longer needed goes back to the machine. */
    private static final List<String> SMALL = List.of(
            "-XX:+UseSerialGC",
            "-Xms8m",
            "-Xmn2m",
            "-XX:MinHeapFreeRatio=10",
            "-XX:MaxHeapFreeRatio=20",
            "-XX:-ShrinkHeapInSteps",
            "-XX:ReservedCodeCacheSize=32m",
            "-XX:CICompilerCount=2",
            // The first compiler's code is a fifth smaller for it.
            "-XX:C1MaxInlineSize=6",
            // The last is experimental or unknown in the older updates of Java 17.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:TrimNativeHeapInterval=30000");

    /**
     * To optimise an idle agent's rounds would cost more than they do, so that compiler waits 40 times as long as usual.
     * It does not for ciphers and digests, which only its code runs on the processor's own instructions.
     */
    private static final List<String> CALM = List.of(
            "-XX:Tier4InvocationThreshold=200000",
            "-XX:Tier4MinInvocationThreshold=24000",
            "-XX:Tier4CompileThreshold=600000",
            "-XX:Tier4BackEdgeThreshold=1600000",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.*::*,0.025",
            "-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.DigestBase::*,0.025",
            // The agent reads its own heap from its counters, which would otherwise wake it 20 times a second.
            "-XX:PerfDataSamplingInterval=5000");

    public List<String> run() {
        return command("dev.airdock.agent.Agent");
    }

    /** Stops the engines in good order, once the agent has ended. */
    List<String> stopEngines() {
        return command("dev.airdock.agent.Shutdown");
    }

    private List<String> command(String mainClass) {
        return Stream.of(
                        // By default glibc keeps up to eight arenas for each core.
                        List.of("/usr/bin/env", "MALLOC_ARENA_MAX=2", java),
                        SMALL,
                        CALM,
                        List.of(
                                "-Xmx" + Sizing.agentHeapMiB() + "m",
                                "-XX:+ExitOnOutOfMemoryError",
                                // The default runs a helper program of the JDK's, which refuses once an update has
                                // replaced it.
                                "-Djdk.lang.Process.launchMechanism=VFORK",
                                "-cp",
                                libraries + "/*",
                                mainClass,
                                root))
                .flatMap(List::stream)
                .toList();
    }
}
