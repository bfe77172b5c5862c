package dev.idlebench.inobjects;

import dev.idlebench.spi.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The table of a server whose objects hold no timer. */
abstract class PlainServer extends Server<PlainConnection> {
    private @Nullable PlainConnection[] connections;

    PlainServer(Settings settings) {
        connections = new PlainConnection[settings.expectedConnections()];
    }

    @Override
    final @Nullable PlainConnection[] table() {
        return connections;
    }

    @Override
    final void grow(int capacity) {
        connections = Arrays.copyOf(connections, capacity);
    }

    final @Nullable PlainConnection find(int id) {
        return id >= 0 && id < connections.length ? connections[id] : null;
    }
}
