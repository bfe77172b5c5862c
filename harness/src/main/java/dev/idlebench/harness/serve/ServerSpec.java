package dev.idlebench.harness.serve;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.catalog.Configured;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.serve.echo.EchoServer;
import dev.idlebench.harness.serve.echo.SelectorServer;
import dev.idlebench.harness.serve.echo.Timing;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A server to run: a way to keep time, and the strategy that it uses. */
public record ServerSpec(Strategy strategy, Timing timing) {
    private static final ServerSpec BASELINE = new ServerSpec(new NoStructure(), Timing.SOCKET_TIMEOUT);

    /** The strategies that cannot be replayed on bare ids, and so are not in the plain catalog. */
    public static List<Strategy> liveOnly() {
        return List.of(Catalog.LIBRARY, new NettyWheelTimer());
    }

    /** Finds the strategy in the catalog or among the live-only ones. {@code socket-timeout} needs none. */
    public static ServerSpec of(Catalog catalog, String strategy, Timing timing) {
        List<Strategy> known = new ArrayList<>(catalog.all());
        known.addAll(liveOnly());
        ServerSpec named = new ServerSpec(Configured.find(strategy, known), timing);
        return timing == Timing.SOCKET_TIMEOUT ? BASELINE : named;
    }

    /** Each strategy under each timing. With none named, those are the tuned ones and the plugins'. */
    public static List<ServerSpec> grid(Catalog catalog, List<String> strategies, List<Timing> timings) {
        List<String> names = !strategies.isEmpty()
                ? strategies
                : Stream.concat(catalog.all().stream().filter(s -> s.kind() == Kind.TUNED), catalog.plugged().stream())
                        .map(Strategy::name)
                        .toList();
        List<ServerSpec> specs = new ArrayList<>();
        for (Timing timing : timings) {
            for (String name : names) {
                ServerSpec spec = of(catalog, name, timing);
                if (specs.stream().map(ServerSpec::label).noneMatch(spec.label()::equals)) {
                    specs.add(spec);
                }
            }
        }
        return specs;
    }

    /** The server that {@link #strategy} and {@link #timing} named in another JVM. */
    public static ServerSpec again(Catalog catalog, String strategy, Timing timing) {
        return timing == Timing.SOCKET_TIMEOUT ? BASELINE : of(catalog, strategy, timing);
    }

    public String label() {
        return equals(BASELINE) ? timing.label() : Messages.printable(strategy.name()) + ", " + timing.label();
    }

    /** The strategy, if it keeps its own time and so cannot be replayed. */
    public Optional<SelfTimed> selfTimed() {
        return strategy instanceof SelfTimed timer ? Optional.of(timer) : Optional.empty();
    }

    /** The replay's counterpart of the timing. */
    public Driver driver() {
        return timing == Timing.PERIODIC ? Driver.PERIODIC : Driver.DEADLINE;
    }

    /** Makes the server, with its evictor inside {@code wrapper}. */
    public EchoServer server(Settings settings, EchoServer.Observer observer, UnaryOperator<Evictor> wrapper)
            throws IOException {
        EchoServer server = timing.server(() -> wrapper.apply(strategy.create(settings)), settings, observer);
        if (timing == Timing.SELECTOR) {
            selfTimed().ifPresent(timer -> timer.wakes(((SelectorServer) server)::wake));
        }
        return server;
    }

    /** How the baseline appears in reports. */
    private record NoStructure() implements SelfTimed {
        @Override
        public String name() {
            return Timing.SOCKET_TIMEOUT.label();
        }

        @Override
        public String description() {
            return "A thread for each connection, reading with SO_TIMEOUT. No timer structure.";
        }

        @Override
        public Kind kind() {
            return Kind.BASELINE;
        }

        @Override
        public Accuracy accuracy(Settings settings) {
            return Accuracy.EXACT;
        }

        @Override
        public Evictor create(Settings settings) {
            throw new UnsupportedOperationException("the kernel keeps the time");
        }
    }
}
