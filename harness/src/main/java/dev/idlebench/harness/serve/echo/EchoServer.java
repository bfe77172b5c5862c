package dev.idlebench.harness.serve.echo;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;

/** Sends back what it receives, and closes the connections that stay silent. */
public interface EchoServer {
    /** How many connections may wait to be accepted. The system lowers it to its own limit. */
    int BACKLOG = 65_535;

    /** How long accepting rests after a failure. Trying again at once would spin. */
    long ACCEPT_REST_NANOS = 100_000_000;

    /** Starts to listen, and returns the port. */
    int bind(InetSocketAddress address) throws IOException;

    /** Serves on the calling thread until {@link #stop}, then closes every connection and the listener. */
    void serve() throws IOException;

    /** Makes {@link #serve} return soon. Any thread may call it. */
    void stop();

    /** Hears what a server does, on the server's threads, which it must not hold up. */
    interface Observer {
        /** A client has connected, and the evictor knows it by this id. */
        default void accepted(int id, SocketChannel client) {}

        default void evicted(InetSocketAddress peer, long idleNanos) {}

        /** The server is short of descriptors or threads, and will try again in a moment. */
        default void cannotAccept(Throwable cause) {}

        /** A thread has come out of its wait, with I/O to do or without. */
        default void wokeUp(boolean forIo) {}
    }
}
