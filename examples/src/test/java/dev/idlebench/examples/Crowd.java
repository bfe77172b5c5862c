package dev.idlebench.examples;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Many clients of an echo server, driven by the test's thread while that waits in {@link #runUntil}. */
final class Crowd implements AutoCloseable {
    private final SocketAddress server;
    private final Selector selector = Selector.open();
    private final ByteBuffer input = ByteBuffer.allocate(256);
    private final List<Client> everyone = new ArrayList<>();
    private final List<Client> pingers = new ArrayList<>();
    private int pingerCount;
    private long nanosBetweenPings;
    private long nextPingAt;
    private int pings;

    Crowd(SocketAddress server) throws IOException {
        this.server = server;
    }

    Client connect() throws IOException {
        Client client = new Client();
        everyone.add(client);
        return client;
    }

    List<Client> connect(int count) throws IOException {
        List<Client> clients = new ArrayList<>();
        while (clients.size() < count) {
            clients.add(connect());
        }
        return clients;
    }

    /** Connects the clients evenly over one period, and has each ping once a period from then on. */
    void startPinging(int count, Duration period) throws Exception {
        pingerCount = count;
        nanosBetweenPings = period.toNanos() / count;
        nextPingAt = System.nanoTime();
        runUntil("all have connected", () -> pingers.size() == count);
    }

    void stopPinging() {
        pingerCount = 0;
    }

    List<Client> everyone() {
        return everyone;
    }

    List<Client> pingers() {
        return pingers;
    }

    void runUntil(String what, Callable<Boolean> condition) throws Exception {
        Await.until(what, () -> {
            selector.selectNow(key -> ((Client) key.attachment()).read());
            sendDuePings();
            return condition.call();
        });
    }

    void runFor(Duration time) throws Exception {
        long start = System.nanoTime();
        runUntil(time + " has passed", () -> System.nanoTime() - start >= time.toNanos());
    }

    @Override
    public void close() throws IOException {
        selector.close();
        for (Client client : everyone) {
            client.channel.close();
        }
    }

    private void sendDuePings() throws IOException {
        for (long now = System.nanoTime(); pingerCount > 0 && now - nextPingAt >= 0; nextPingAt += nanosBetweenPings) {
            if (pingers.size() < pingerCount) {
                pingers.add(connect());
            }
            pingers.get(pings++ % pingerCount).send('.');
        }
    }

    /** The clock is read before a send and after a close, so a late test makes a silence look longer, never shorter. */
    final class Client {
        private final SocketChannel channel = SocketChannel.open();
        private final SelectionKey key;
        private long spokeAt = System.nanoTime();
        private long longestPause;
        private int unanswered;
        private boolean closed;
        private long closedAt;

        private Client() throws IOException {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.socket().connect(server, (int) Await.PATIENCE.toMillis());
            key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void send(char message) {
            if (closed) {
                return;
            }
            long before = System.nanoTime();
            try {
                unanswered += channel.write(ByteBuffer.wrap(new byte[] {(byte) message}));
                longestPause = Math.max(longestPause, System.nanoTime() - spokeAt);
                spokeAt = before;
            } catch (IOException reset) {
                noteClosed();
            }
        }

        boolean isAnswered() {
            return unanswered == 0;
        }

        boolean isClosed() {
            return closed;
        }

        /** No two of its messages were further apart than this. */
        Duration longestPause() {
            return Duration.ofNanos(longestPause);
        }

        Duration closedAfter(long nanoTime) {
            return Duration.ofNanos(closedAt - nanoTime);
        }

        Duration lastSilence() {
            return closedAfter(spokeAt);
        }

        private void read() {
            try {
                int count = channel.read(input.clear());
                if (count < 0) {
                    noteClosed();
                } else {
                    unanswered -= count;
                }
            } catch (IOException reset) {
                noteClosed();
            }
        }

        private void noteClosed() {
            closed = true;
            closedAt = System.nanoTime();
            key.cancel();
        }
    }
}
