package dev.idlebench.netty;

import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import java.net.SocketAddress;

/** A connected channel without a socket, for any loop. What it is asked to write stays in its outbound buffer. */
public final class StubChannel extends AbstractChannel {
    private static final ChannelMetadata METADATA = new ChannelMetadata(false);

    private final ChannelConfig config = new DefaultChannelConfig(this).setAutoRead(false);
    private volatile boolean open = true;

    StubChannel(ChannelHandler... handlers) {
        super(null);
        pipeline().addLast(handlers);
    }

    public static StubChannel on(EventLoop loop, ChannelHandler... handlers) {
        StubChannel channel = new StubChannel(handlers);
        channel.join(loop);
        return channel;
    }

    void join(EventLoop loop) {
        loop.register(this).syncUninterruptibly();
    }

    /** One whole read of one message. */
    public void receive() {
        pipeline().fireChannelRead("ping").fireChannelReadComplete();
    }

    public Handle handle() {
        return (Handle) unsafe();
    }

    @Override
    public ChannelConfig config() {
        return config;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isActive() {
        return open;
    }

    @Override
    public ChannelMetadata metadata() {
        return METADATA;
    }

    @Override
    protected AbstractUnsafe newUnsafe() {
        return new Handle();
    }

    @Override
    protected boolean isCompatible(EventLoop loop) {
        return true;
    }

    @Override
    protected SocketAddress localAddress0() {
        return null;
    }

    @Override
    protected SocketAddress remoteAddress0() {
        return null;
    }

    @Override
    protected void doBind(SocketAddress local) {}

    @Override
    protected void doDisconnect() {}

    @Override
    protected void doClose() {
        open = false;
    }

    @Override
    protected void doBeginRead() {}

    @Override
    protected void doWrite(ChannelOutboundBuffer buffer) {}

    /** What a transport registers with its selector. */
    public final class Handle extends AbstractUnsafe {
        public StubChannel channel() {
            return StubChannel.this;
        }

        public void read() {
            receive();
        }

        @Override
        public void connect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
            throw new UnsupportedOperationException();
        }
    }
}
