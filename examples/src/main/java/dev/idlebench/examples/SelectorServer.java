package dev.idlebench.examples;

import dev.idlebench.idle.IdleConnections;
import dev.idlebench.idle.IdleTimer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** An echo server on one thread, whose loop also closes the silent clients. */
public final class SelectorServer {
    private static final int BACKLOG = 4_096; // The default of 50 makes a burst of clients wait for seconds.
    private static final long ACCEPT_PAUSE_NANOS = 100_000_000;

    private final ServerSocketChannel listener;
    private final UnaryOperator<byte[]> handler;
    private final IdleConnections idle;
    private final Selector selector;
    private final SelectionKey accepting;
    private final ByteBuffer input = ByteBuffer.allocate(16_384);
    private long acceptFailedAt;

    /** The handler turns the bytes that have arrived into a reply. */
    public SelectorServer(ServerSocketChannel listener, Duration timeout, UnaryOperator<byte[]> handler)
            throws IOException {
        SocketChannel.open().close(); // Java 17 needs free descriptors for its first close, or can never close again.
        this.listener = listener;
        this.handler = handler;
        idle = new IdleConnections(timeout);
        selector = Selector.open();
        accepting = listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    /** Takes a port and a timeout in seconds, both optional. */
    public static void main(String[] args) throws IOException {
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 7007;
        Duration timeout = Duration.ofSeconds(args.length > 1 ? Long.parseLong(args[1]) : 10);
        try (ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), BACKLOG);
            System.err.println("Listening on " + listener.getLocalAddress());
            new SelectorServer(listener, timeout, request -> request).run();
        }
    }

    /** Serves until the thread is interrupted, and then closes every socket. */
    public void run() throws IOException {
        try {
            while (!Thread.interrupted()) {
                selector.select(this::serve, 1 + idle.nanosUntilPoll() / 1_000_000);
                idle.evictIdle(); // Calls onIdle() of each silent Connection, which extends IdleTimer.
                resumeAccepting();
            }
        } finally {
            idle.close();
            selector.keys().forEach(key -> closeQuietly(key.channel()));
            selector.close();
        }
    }

    /** Returns the number of clients. */
    public int size() {
        return idle.size();
    }

    private void serve(SelectionKey key) {
        if (key.attachment() instanceof Connection connection) {
            connection.touch(); // The client has sent or read something.
            connection.serve();
        } else {
            acceptAll();
        }
    }

    private void acceptAll() {
        try {
            for (SocketChannel channel = listener.accept(); channel != null; channel = listener.accept()) {
                open(channel);
            }
        } catch (IOException e) {
            // Most likely out of descriptors. The listener stays ready, so without a pause the loop would spin.
            System.err.println("Cannot accept: " + e);
            accepting.interestOps(0);
            acceptFailedAt = System.nanoTime();
        }
    }

    private void resumeAccepting() {
        if (accepting.interestOps() == 0 && System.nanoTime() - acceptFailedAt >= ACCEPT_PAUSE_NANOS) {
            accepting.interestOps(SelectionKey.OP_ACCEPT);
        }
    }

    private void open(SocketChannel channel) {
        try {
            idle.add(new Connection(channel)); // A new client: its timeout starts now.
        } catch (IOException e) {
            closeQuietly(channel);
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            System.err.println("Cannot close: " + e);
        }
    }

    private final class Connection extends IdleTimer {
        private final SocketChannel channel;
        private final SelectionKey key;
        private ByteBuffer reply = ByteBuffer.allocate(0);

        Connection(SocketChannel channel) throws IOException {
            this.channel = channel;
            key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        @Override
        protected void onIdle() {
            close();
        }

        void close() {
            cancel();
            closeQuietly(channel);
        }

        /** Reads only once the last reply is out, so a client that never reads costs one reply, and goes idle. */
        void serve() {
            try {
                if (!reply.hasRemaining()) {
                    int count = channel.read(input.clear());
                    if (count < 0) {
                        close();
                        return;
                    }
                    reply = ByteBuffer.wrap(handler.apply(Arrays.copyOf(input.array(), count)));
                }
                channel.write(reply);
                key.interestOps(reply.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
            } catch (IOException reset) {
                close();
            } catch (RuntimeException e) {
                System.err.println("The handler failed: " + e);
                close();
            }
        }
    }
}
