package dev.idlebench.peers;

import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;

/** A strategy that is not one of ours. */
abstract class PeerStrategy implements Strategy {
    private final String name;
    private final String description;

    PeerStrategy(String name, String description) {
        this.name = name;
        this.description = description;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Kind kind() {
        return Kind.PEER;
    }
}
