package dev.idlebench.harness.cli;

import static java.util.Objects.requireNonNullElse;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.cli.options.Converters;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.serve.ServeSession;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.harness.serve.echo.Timing;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Runs a TCP echo server that closes idle connections, until Ctrl-C.",
        footer = {
            "  idlebench serve",
            "  idlebench serve --strategy wheel-bucket-classic --show-buckets",
            "  idlebench serve --port 0 --strategy heap-timer --timeout 30s --timing periodic"
        })
final class ServeCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535;

    @Spec
    private CommandSpec spec;

    @Option(names = "--port", paramLabel = "N", description = "0 picks a free one. Default: 7007.")
    private int port = 7007;

    @Option(names = "--bind", paramLabel = "HOST", description = "The address to listen on. Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    @Option(
            names = "--strategy",
            paramLabel = "NAME",
            description = "One that 'list' names, idle-connections among them. Default: wheel-bucket.")
    private @Nullable String strategy;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long a client may be silent. Default: 8s.")
    private String timeout = "8s";

    @Option(names = "--tick", paramLabel = "TIME", description = "From 1us to 1h. Default: 1s.")
    private String tick = "1s";

    @Option(
            names = "--timing",
            paramLabel = "MODE",
            description = "selector, periodic, or socket-timeout, which uses no strategy. Default: selector.")
    private String timing = "selector";

    @Option(names = "--show-buckets", description = "Prints the ring of wheel-bucket-classic at each tick.")
    private boolean showBuckets;

    @Option(names = "--plugin", paramLabel = "JAR", description = "Adds the strategies of a jar. May be repeated.")
    private List<Path> plugins = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine command = spec.commandLine();
        Timing mode = Converters.parse("--timing", timing, ServerSpec::timing);
        String name = requireNonNullElse(strategy, showBuckets ? ServeSession.DRAWN : "wheel-bucket");
        ServeSession session = new ServeSession(
                ServerSpec.of(Catalog.load(plugins), name, mode),
                address(),
                Converters.parse("--timeout", timeout, Durations::parse),
                Converters.parse("--tick", tick, Converters::tick),
                showBuckets);
        if (strategy != null && mode == Timing.SOCKET_TIMEOUT) {
            command.getErr().println("socket-timeout uses no strategy, so --strategy has no effect.");
        }
        session.run(command.getOut(), command.getErr());
        return 0;
    }

    private InetSocketAddress address() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new BadInputException("--port: " + port + " is out of range; give 0 to " + HIGHEST_PORT);
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new BadInputException("--bind: " + Messages.quote(host) + " is unknown; give an address of this machine");
        }
        return address;
    }
}
