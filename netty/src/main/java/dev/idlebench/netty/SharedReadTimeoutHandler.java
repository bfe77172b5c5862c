package dev.idlebench.netty;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.util.concurrent.TimeUnit;

/**
 * Raises a {@link ReadTimeoutException} and closes a channel that has read nothing for a time, as
 * {@link ReadTimeoutHandler} does, with the shared timers of {@link SharedIdleStateHandler}.
 *
 * <pre>{@code
 * pipeline.addLast(new SharedReadTimeoutHandler(30));
 * }</pre>
 */
public class SharedReadTimeoutHandler extends SharedIdleStateHandler {
    private boolean closed;

    /**
     * Makes a handler with a timeout in seconds.
     *
     * @param timeoutSeconds how long the channel may go without a read; 0 or less for ever
     */
    public SharedReadTimeoutHandler(int timeoutSeconds) {
        this(timeoutSeconds, TimeUnit.SECONDS);
    }

    /**
     * Makes a handler.
     *
     * @param timeout how long the channel may go without a read; 0 or less for ever
     * @param unit the unit of {@code timeout}, which is raised to at least 1 ms
     */
    public SharedReadTimeoutHandler(long timeout, TimeUnit unit) {
        super(timeout, 0, 0, unit);
    }

    /** Turns a reader-idle event into {@link #readTimedOut}, and passes on the others, which a setter can turn on. */
    @Override
    protected final void channelIdle(ChannelHandlerContext ctx, IdleStateEvent evt) throws Exception {
        if (evt.state() == IdleState.READER_IDLE) {
            readTimedOut(ctx);
        } else {
            super.channelIdle(ctx, evt);
        }
    }

    /**
     * Raises the exception and closes the channel, the first time that it is called.
     *
     * @param ctx this handler's context
     * @throws Exception anything, which goes to the next handler's {@code exceptionCaught}
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void readTimedOut(ChannelHandlerContext ctx) throws Exception {
        if (!closed) {
            closed = true;
            ctx.fireExceptionCaught(ReadTimeoutException.INSTANCE);
            ctx.close();
        }
    }
}
