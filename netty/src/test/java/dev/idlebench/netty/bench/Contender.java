package dev.idlebench.netty.bench;

import dev.idlebench.netty.SharedIdleStateHandler;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.timeout.IdleStateHandler;

/** The handlers compared. */
public enum Contender {
    PASS_THROUGH("pass-through"),
    NETTY("`IdleStateHandler`"),
    SHARED("`SharedIdleStateHandler`");

    final String label;

    Contender(String label) {
        this.label = label;
    }

    ChannelHandler newHandler(Traffic traffic) {
        return switch (this) {
            case PASS_THROUGH -> new PassThrough();
            case NETTY -> new IdleStateHandler(traffic.timeoutSeconds, traffic.writerSeconds, 0);
            case SHARED -> new SharedIdleStateHandler(traffic.timeoutSeconds, traffic.writerSeconds, 0);
        };
    }

    /** It overrides these methods, or the pipeline would skip it. */
    private static final class PassThrough extends ChannelDuplexHandler {
        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.fireChannelRead(message);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            ctx.fireChannelReadComplete();
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            ctx.write(message, promise);
        }
    }
}
