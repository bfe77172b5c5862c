package dev.idlebench.netty;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One side of a differential test: a channel with either idle handler, and what can happen to it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Twin {
    enum Action {
        ADD,
        REGISTER,
        RECEIVE,
        BEGIN_READ,
        END_READ,
        WRITE,
        VOID_WRITE,
        WRITE_A_BYTE,
        FINISH_WRITE,
        FAIL_WRITE,
        RESET_READ,
        RESET_WRITE,
        TOGGLE_AUTO_READ,
        REMOVE,
        CLOSE
    }

    /** Times are nanoseconds. The reactions are what the application does within an event. */
    record Setup(boolean observeOutput, long reader, long writer, long all, Map<IdleState, List<Action>> reactions) {}

    final List<String> timeline = new ArrayList<>();
    final Recorder recorder = new Recorder() {
        @Override
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            super.userEventTriggered(ctx, event);
            timeline.add(event + " at " + loop.now());
            setup.reactions()
                    .getOrDefault(((IdleStateEvent) event).state(), List.of())
                    .forEach(Twin.this::perform);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
            timeline.add(cause + " at " + loop.now());
        }
    };
    private final StubChannel channel = new StubChannel(recorder);
    private final VirtualLoop loop;
    private final Setup setup;
    private final ChannelHandler handler;
    private final Runnable resetRead;
    private final Runnable resetWrite;
    private boolean added;

    private Twin(VirtualLoop loop, Setup setup, ChannelHandler handler, Runnable resetRead, Runnable resetWrite) {
        this.loop = loop;
        this.setup = setup;
        this.handler = handler;
        this.resetRead = resetRead;
        this.resetWrite = resetWrite;
    }

    static Twin netty(VirtualLoop loop, Setup s) {
        var handler = new IdleStateHandler(s.observeOutput(), s.reader(), s.writer(), s.all(), NANOSECONDS);
        return new Twin(loop, s, handler, handler::resetReadTimeout, handler::resetWriteTimeout);
    }

    static Twin shared(VirtualLoop loop, Setup s) {
        var handler = new SharedIdleStateHandler(s.observeOutput(), s.reader(), s.writer(), s.all(), NANOSECONDS);
        return new Twin(loop, s, handler, handler::resetReadTimeout, handler::resetWriteTimeout);
    }

    /** Does nothing if the action is impossible just now. */
    void perform(Action action) {
        if (!channel.isOpen()) {
            return;
        }
        if (action == Action.ADD && !added) {
            added = true;
            channel.pipeline().addFirst(handler);
        } else if (channel.isRegistered()) {
            performRegistered(action);
        } else if (action == Action.REGISTER) {
            channel.join(loop);
        }
    }

    private void performRegistered(Action action) {
        ChannelPipeline pipeline = channel.pipeline();
        ChannelOutboundBuffer output = channel.unsafe().outboundBuffer();
        switch (action) {
            case RECEIVE -> channel.receive();
            case BEGIN_READ -> pipeline.fireChannelRead("part");
            case END_READ -> pipeline.fireChannelReadComplete();
            case WRITE -> channel.writeAndFlush(new Object());
            case VOID_WRITE -> channel.writeAndFlush(new Object(), channel.voidPromise());
            case WRITE_A_BYTE -> {
                if (!output.isEmpty()) {
                    output.progress(1);
                }
            }
            case FINISH_WRITE -> output.remove();
            case FAIL_WRITE -> output.remove(new IOException("broken pipe"));
            case RESET_READ -> resetRead.run();
            case RESET_WRITE -> resetWrite.run();
            case TOGGLE_AUTO_READ ->
                channel.config().setAutoRead(!channel.config().isAutoRead());
            case REMOVE -> {
                if (pipeline.context(handler) != null) {
                    pipeline.remove(handler);
                }
            }
            case CLOSE -> channel.close();
            case ADD, REGISTER -> {}
        }
    }
}
