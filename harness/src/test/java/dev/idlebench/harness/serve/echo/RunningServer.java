package dev.idlebench.harness.serve.echo;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A server on a thread of this JVM, and the client sockets of a test. */
public final class RunningServer implements AutoCloseable {
    private static final long TICK = Duration.ofMillis(20).toNanos();
    private static final int PATIENCE_SECONDS = 30;

    private final EchoServer server;
    private final InetSocketAddress address;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final List<Socket> clients = new ArrayList<>();

    public RunningServer(Timing timing, Duration timeout, EchoServer.Observer observer) throws IOException {
        this(timing, settings(timeout), observer);
    }

    private RunningServer(Timing timing, Settings settings, EchoServer.Observer observer) throws IOException {
        this(timing.server(() -> evictor(settings), settings, observer));
    }

    public RunningServer(EchoServer server) throws IOException {
        this.server = server;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        address = new InetSocketAddress(loopback, server.bind(new InetSocketAddress(loopback, 0)));
        new Thread(this::serve).start();
    }

    public static Settings settings(Duration timeout) {
        return new Settings(System.nanoTime(), TICK, timeout.toNanos(), 0);
    }

    static Evictor evictor(Settings settings) {
        return Catalog.load(List.of()).find("wheel-bucket").create(settings);
    }

    /** Returns whether a byte came back. */
    public static boolean echoes(Socket client) throws IOException {
        client.getOutputStream().write('!');
        return client.getInputStream().read() == '!';
    }

    public InetSocketAddress address() {
        return address;
    }

    public Socket connect() throws IOException {
        Socket client = new Socket(address.getAddress(), address.getPort());
        clients.add(client);
        client.setSoTimeout(PATIENCE_SECONDS * 1000);
        return client;
    }

    /** Fails if the server threw, or does not end. */
    public void stop() {
        server.stop();
        ended.orTimeout(PATIENCE_SECONDS, SECONDS).join();
    }

    @Override
    public void close() throws IOException {
        stop();
        for (Socket client : clients) {
            client.close();
        }
    }

    private void serve() {
        try {
            server.serve();
            ended.complete(null);
        } catch (IOException | RuntimeException e) {
            ended.completeExceptionally(e);
        }
    }
}
