package dev.idlebench.harness.serve.echo;

import dev.idlebench.spi.Evictor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** One thread and one selector, which sleeps for as long as its {@link Evictor} allows. */
public class SelectorServer implements EchoServer {
    /** The most evictions, or accepts, between two looks at the active clients. */
    private static final int BATCH = 64;

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(16 * 1024);
    private final OpenConnections watchlist;
    private final Observer observer;
    private long acceptFailedAt;
    private volatile boolean stopped;

    public SelectorServer(Evictor evictor, long timeoutNanos, Observer observer) throws IOException {
        this.observer = observer;
        this.watchlist = new OpenConnections(evictor, timeoutNanos);
    }

    @Override
    public int bind(InetSocketAddress address) throws IOException {
        // The JDK's first close takes descriptors of its own, and fails for good if none is left by then.
        SocketChannel.open().close();
        return listener.bind(address, BACKLOG).socket().getLocalPort();
    }

    @Override
    public void serve() throws IOException {
        try {
            SelectionKey accepting = listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            while (!stopped) {
                long sleep = Math.min(evictSome(), resumeAccepting(accepting));
                // Rounded up, since select takes milliseconds and 0 would mean for ever.
                int ready = sleep == 0
                        ? selector.selectNow(this::onReady)
                        : selector.select(this::onReady, (sleep - 1) / 1_000_000 + 1);
                observer.wokeUp(ready > 0);
            }
        } finally {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
            selector.close();
        }
    }

    @Override
    public void stop() {
        stopped = true;
        wake();
    }

    /** Ends the loop's sleep, for a timer on another thread. */
    public void wake() {
        selector.wakeup();
    }

    /** Closes a batch of idle connections, and returns how many nanoseconds the loop may sleep. */
    long evictSome() {
        return watchlist.reportIdle(BATCH, this::onIdle);
    }

    private void onIdle(Connection connection) {
        // One last read: if this process was paused, the peer may have spoken in time and not been heard yet.
        if (!connection.echo(buffer)) {
            observer.evicted(connection.peer(), connection.idleNanos());
            connection.close();
        }
    }

    private void onReady(SelectionKey key) {
        if (key.attachment() instanceof Connection connection) {
            connection.echo(buffer);
            return;
        }
        try {
            acceptSome();
        } catch (IOException outOfDescriptors) {
            key.interestOps(0);
            acceptFailedAt = System.nanoTime();
            observer.cannotAccept(outOfDescriptors);
        }
    }

    private void acceptSome() throws IOException {
        SocketChannel channel;
        for (int i = 0; i < BATCH && (channel = listener.accept()) != null; i++) {
            try {
                observer.accepted(new Connection(channel, selector, watchlist).id(), channel);
            } catch (IOException alreadyReset) {
                channel.close();
            }
        }
    }

    /** Returns the nanoseconds until it must be called again. */
    private long resumeAccepting(SelectionKey accepting) {
        if (accepting.interestOps() == 0) {
            long rest = ACCEPT_REST_NANOS - (System.nanoTime() - acceptFailedAt);
            if (rest > 0) {
                return rest;
            }
            accepting.interestOps(SelectionKey.OP_ACCEPT);
        }
        return Long.MAX_VALUE;
    }
}
