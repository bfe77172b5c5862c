package dev.idlebench.harness.live;

import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.BitSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Plays a trace over real sockets in real time, on one thread, and tells a {@link ClientTally} what it sees. */
final class LiveClient implements Closeable {
    /** The most events between two looks at the sockets, so that falling behind does not hide closes. */
    private static final int BATCH = 32;

    private final Selector selector = Selector.open();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
    private final BitSet evicted = new BitSet();
    private final InetSocketAddress server;
    private final Trace trace;
    private final ClientTally tally;
    private final LongSupplier clock;
    private final @Nullable Link[] links;

    private record Link(int connection, SocketChannel channel, Conversation conversation) {}

    /** The clock gives nanoseconds, from 0 or later. */
    LiveClient(InetSocketAddress server, Trace trace, ClientTally tally, LongSupplier clock) throws IOException {
        this.server = server;
        this.trace = trace;
        this.tally = tally;
        this.clock = clock;
        this.links = new Link[trace.connectionCount()];
    }

    /** Plays for as long as the trace lasts, and returns its events at the times that were really achieved. */
    Trace play() throws IOException {
        EventBuffer achieved = new EventBuffer(trace.size());
        long start = now();
        int event = 0;
        do {
            for (int i = 0; i < BATCH && event < trace.size() && start + trace.time(event) <= now(); i++, event++) {
                long at = play(trace.connection(event), trace.kind(event));
                achieved.add(at, trace.connection(event), trace.kind(event), trace.timeout(event));
                tally.played(at - start - trace.time(event));
            }
            listen(start + (event < trace.size() ? trace.time(event) : trace.end()) - now());
        } while (now() - start < trace.end());
        long end = now();
        for (int connection = 0; connection < links.length; connection++) {
            stillOpen(connection);
        }
        return achieved.toTrace(end);
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }

    private void listen(long nanos) throws IOException {
        if (nanos <= 0) {
            selector.selectNow(key -> receive((Link) key.attachment()));
        } else {
            selector.select(key -> receive((Link) key.attachment()), (nanos - 1) / 1_000_000 + 1);
        }
    }

    /** Returns when the event was played. */
    private long play(int connection, EventKind kind) throws IOException {
        Link link = stillOpen(connection);
        long at = now();
        if (kind == EventKind.CLOSE) {
            if (link != null) {
                hangUp(link);
            }
        } else if (link == null || !send(link, at)) {
            if (kind == EventKind.DATA && evicted.get(connection)) {
                tally.reconnected();
            }
            Link fresh = connect(connection);
            if (kind == EventKind.DATA) {
                send(fresh, now());
            }
        }
        evicted.set(connection, kind != EventKind.CLOSE && links[connection] == null);
        return at;
    }

    /** Looks at a connection that is past its deadline before trusting that it is open. */
    private @Nullable Link stillOpen(int connection) {
        Link link = links[connection];
        long now = now();
        if (link != null && tally.mayBeClosed(link.conversation(), now)) {
            while (receive(link)) {
                // The end of the stream may lie behind echoes.
            }
            if (link.channel().isOpen()) {
                tally.foundOpen(link.conversation(), now);
            }
        }
        return links[connection];
    }

    private Link connect(int connection) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            // Closing by reset leaves neither end in TIME_WAIT, where ports would run out under churn.
            channel.setOption(StandardSocketOptions.SO_LINGER, 0).setOption(StandardSocketOptions.TCP_NODELAY, true);
            long before = now();
            channel.connect(server);
            Link link = new Link(connection, channel, new Conversation(before, now()));
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, link);
            links[connection] = link;
            return link;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Returns false if the server turns out to have closed the connection. */
    private boolean send(Link link, long now) throws IOException {
        try {
            link.channel().write(buffer.clear().putLong(now).flip());
        } catch (IOException reset) {
            closedByServer(link);
            return false;
        }
        if (buffer.hasRemaining()) {
            throw new IOException("it stopped reading");
        }
        link.conversation().sent(now());
        return true;
    }

    /** Returns whether anything was read. */
    private boolean receive(Link link) {
        int received;
        try {
            received = link.channel().read(buffer.clear());
        } catch (IOException reset) {
            received = -1;
        }
        if (received < 0) {
            closedByServer(link);
        }
        for (int i = 0; i < received; i++) {
            if (link.conversation().echoed(buffer.get(i))) {
                tally.echoed(link.conversation(), now());
            }
        }
        return received > 0;
    }

    private void closedByServer(Link link) {
        tally.closedByServer(link.conversation(), now());
        evicted.set(link.connection());
        hangUp(link);
    }

    private void hangUp(Link link) {
        links[link.connection()] = null;
        try {
            link.channel().close();
        } catch (IOException ignored) {
            // The descriptor is released all the same.
        }
    }

    private long now() {
        return clock.getAsLong();
    }
}
