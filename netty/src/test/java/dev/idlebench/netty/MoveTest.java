package dev.idlebench.netty;

import static io.netty.handler.timeout.IdleStateEvent.FIRST_READER_IDLE_STATE_EVENT;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleStateHandler;
import org.junit.jupiter.api.Test;

/** A channel that goes from one loop to another. */
@SuppressWarnings("FutureReturnValueIgnored")
class MoveTest {
    private static final long TIMEOUT = SECONDS.toNanos(1);

    private final VirtualLoop from = new VirtualLoop();
    private final VirtualLoop to = new VirtualLoop();
    private final Recorder recorder = new Recorder();

    private StubChannel moved(ChannelHandler before) {
        from.setTime(DAYS.toNanos(1));
        to.setTime(DAYS.toNanos(2));
        StubChannel channel = StubChannel.on(from, before, new SharedIdleStateHandler(1, 0, 0), recorder);
        from.sleep(TIMEOUT / 2);
        channel.deregister();
        from.pass();
        if (!channel.isRegistered()) {
            channel.join(to);
        }
        return channel;
    }

    private void assertTimedByTheNewLoopAlone(long left) {
        assertThat(from.hasTaskPending()).isFalse();
        to.sleep(left - 1);
        assertThat(recorder.take()).isEmpty();
        to.sleep(1);
        assertThat(recorder.take()).containsExactly(FIRST_READER_IDLE_STATE_EVENT);
    }

    @Test
    void takesItsIdleTimeToTheNewLoop() {
        moved(new ChannelInboundHandlerAdapter());
        from.pass();
        assertTimedByTheNewLoopAlone(TIMEOUT / 2);
    }

    @Test
    void getsEventsWhileItHasNoLoopAsWithNettysHandler() {
        StubChannel.on(from, new IdleStateHandler(1, 0, 0), recorder).deregister();
        StubChannel.on(from, new SharedIdleStateHandler(1, 0, 0), recorder).deregister();
        from.sleep(TIMEOUT);
        assertThat(recorder.take()).containsExactly(FIRST_READER_IDLE_STATE_EVENT, FIRST_READER_IDLE_STATE_EVENT);
    }

    @Test
    void mayJoinTheNewLoopBeforeTheHandlerHearsThatItLeft() {
        moved(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelUnregistered(ChannelHandlerContext ctx) {
                ((StubChannel) ctx.channel()).join(to);
                ctx.fireChannelUnregistered();
            }
        });
        assertTimedByTheNewLoopAlone(TIMEOUT / 2);
    }

    @Test
    void aHiddenMoveIsNoticedAtTheOldLoopsNextCheck() {
        moved(new HideRegistration()).receive();
        from.sleep(TIMEOUT / 2);
        to.setTime(to.now() + TIMEOUT / 2);
        to.pass();
        from.pass();
        assertTimedByTheNewLoopAlone(TIMEOUT / 2);
    }

    private static final class HideRegistration extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRegistered(ChannelHandlerContext ctx) {}

        @Override
        public void channelUnregistered(ChannelHandlerContext ctx) {}
    }
}
