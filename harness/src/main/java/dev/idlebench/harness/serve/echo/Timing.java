package dev.idlebench.harness.serve.echo;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Supplier;

/** The three classic ways to keep time in a server. */
public enum Timing {
    SELECTOR,
    PERIODIC,
    /** Asks for no evictor. */
    SOCKET_TIMEOUT;

    /** Returns a server whose timeout is the typical one of {@code settings}. */
    public EchoServer server(Supplier<Evictor> evictor, Settings settings, EchoServer.Observer observer)
            throws IOException {
        return switch (this) {
            case SELECTOR -> new SelectorServer(evictor.get(), settings.typicalTimeout(), observer);
            case PERIODIC -> new PeriodicServer(evictor.get(), settings, observer);
            case SOCKET_TIMEOUT -> new ThreadServer(settings.typicalTimeout(), observer);
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
