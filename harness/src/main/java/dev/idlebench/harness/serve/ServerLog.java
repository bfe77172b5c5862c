package dev.idlebench.harness.serve;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.serve.echo.EchoServer;
import java.io.PrintWriter;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/** Prints on a thread of its own, so that a slow terminal or a full pipe never holds the server up. */
final class ServerLog implements EchoServer.Observer {
    private static final int MOST_WAITING_LINES = 1 << 16;
    private static final long WARN_EVERY_NANOS = 10_000_000_000L;

    private final AtomicLong dropped = new AtomicLong();
    private final ThreadPoolExecutor printer = new ThreadPoolExecutor(
            1, 1, 0, SECONDS, new ArrayBlockingQueue<>(MOST_WAITING_LINES), (line, pool) -> dropped.incrementAndGet());
    private final Map<Integer, InetSocketAddress> clients = new HashMap<>();
    private final PrintWriter out;
    private final PrintWriter err;
    private long warnedAt = System.nanoTime() - WARN_EVERY_NANOS;

    ServerLog(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    static String hostAndPort(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    /** What the log calls the latest client to have this id. Like {@link #accepted}, it is for the selector's thread. */
    String nameOf(int id) {
        InetSocketAddress client = clients.get(id);
        return client == null ? "#" + id : hostAndPort(client);
    }

    @Override
    public void accepted(int id, SocketChannel client) {
        clients.put(id, (InetSocketAddress) client.socket().getRemoteSocketAddress());
    }

    @Override
    public void evicted(InetSocketAddress peer, long idleNanos) {
        printer.execute(() ->
                print(String.format(Locale.ROOT, "evicted %s after %.3f s idle", hostAndPort(peer), idleNanos / 1e9)));
    }

    @Override
    public void cannotAccept(Throwable cause) {
        if (System.nanoTime() - warnedAt >= WARN_EVERY_NANOS) {
            warnedAt = System.nanoTime();
            printer.execute(() -> err.println("cannot accept (" + cause.getMessage()
                    + "): new clients wait until others leave; raise the limit with ulimit"));
        }
    }

    void line(String text) {
        printer.execute(() -> print(text));
    }

    /** Gives the waiting lines a second to get out. */
    void finish() throws InterruptedException {
        printer.shutdown();
        printer.awaitTermination(1, SECONDS);
    }

    private void print(String text) {
        long lost = dropped.getAndSet(0);
        if (lost > 0) {
            err.println(Messages.count(lost, "line") + " dropped, because the output was read too slowly");
        }
        out.println(text);
        out.flush();
    }
}
