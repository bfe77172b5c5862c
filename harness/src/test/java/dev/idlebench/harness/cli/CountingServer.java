package dev.idlebench.harness.cli;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.serve.echo.EchoServer;
import dev.idlebench.harness.serve.echo.Timing;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A server for a JVM of its own. It prints how often it woke up during its first few failures to accept. */
final class CountingServer implements EchoServer.Observer {
    static final int TRIES = 5;

    private final AtomicLong wakeups = new AtomicLong();
    private int failures;
    private long since;

    public static void main(String[] args) throws IOException {
        Settings settings = new Settings(System.nanoTime(), Settings.MAX_TICK, Settings.MAX_TICK, 0);
        Evictor evictor = Catalog.load(List.of()).find("wheel-bucket").create(settings);
        EchoServer server = Timing.valueOf(args[0]).server(() -> evictor, settings, new CountingServer());
        int port = server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        System.out.println("listening on 127.0.0.1:" + port);
        server.serve();
    }

    @Override
    public void wokeUp(boolean forIo) {
        wakeups.incrementAndGet();
    }

    @Override
    public void cannotAccept(Throwable cause) {
        if (failures == 0) {
            wakeups.set(0);
            since = System.nanoTime();
        }
        if (failures++ == TRIES) {
            System.out.println(wakeups + " wake-ups in " + (System.nanoTime() - since) + " ns");
        }
    }
}
