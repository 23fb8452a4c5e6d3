package dev.airdock.core.engines;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Places the nodes of a new ring, so that none has to wait for another to choose its tokens. */
public final class RingTokens {
    private static final int PER_NODE = 16;

    private RingTokens() {}

    /** The tokens of one node. Those of all nodes are evenly spaced, and go round the nodes in turn. */
    public static List<Long> of(int index, int ringSize) {
        Objects.checkIndex(index, ringSize);
        long step = Long.divideUnsigned(-1L, (long) ringSize * PER_NODE);
        // Half a step in, because Murmur3Partitioner reserves Long.MIN_VALUE. Overflow in the product cancels out.
        long first = Long.MIN_VALUE + step / 2;
        return IntStream.range(0, PER_NODE)
                .mapToObj(turn -> first + step * ((long) turn * ringSize + index))
                .toList();
    }
}
