package dev.idlebench.netty;

import static io.netty.handler.timeout.IdleStateEvent.FIRST_READER_IDLE_STATE_EVENT;
import static io.netty.handler.timeout.IdleStateEvent.FIRST_WRITER_IDLE_STATE_EVENT;
import static io.netty.handler.timeout.IdleStateEvent.READER_IDLE_STATE_EVENT;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.Version;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The unit tests that users have, with Netty's handlers and with ours, on each release. Most must end alike. */
class EmbeddedChannelTest {
    private static final String RELEASE =
            Version.identify().get("netty-handler").artifactVersion();
    private static final boolean FOLLOWS_TEST_CLOCKS = !RELEASE.matches("4\\.1\\..*|4\\.2\\.0\\..*");

    enum Maker {
        NETTY,
        SHARED;

        ChannelHandler idle(long time, TimeUnit unit) {
            return this == NETTY
                    ? new IdleStateHandler(time, 0, 0, unit)
                    : new SharedIdleStateHandler(time, 0, 0, unit);
        }

        ChannelHandler readTimeout(long time, TimeUnit unit) {
            return this == NETTY ? new ReadTimeoutHandler(time, unit) : new SharedReadTimeoutHandler(time, unit);
        }
    }

    private final Recorder recorder = new Recorder();

    private List<Object> eventsAfter(EmbeddedChannel channel, long time, TimeUnit unit) {
        channel.advanceTimeBy(time, unit);
        channel.runPendingTasks();
        return recorder.take();
    }

    private static List<Object> ifFollowed(Object event) {
        return Collections.nCopies(FOLLOWS_TEST_CLOCKS ? 1 : 0, event);
    }

    @ParameterizedTest
    @EnumSource
    void stepsOfExactlyTheTimeout(Maker maker) {
        EmbeddedChannel channel = new EmbeddedChannel(maker.idle(1, HOURS), recorder);
        channel.freezeTime();
        assertThat(eventsAfter(channel, 1, HOURS)).isEqualTo(ifFollowed(FIRST_READER_IDLE_STATE_EVENT));
        for (int step = 0; step < 3 * LoopTimers.BURST; step++) {
            assertThat(eventsAfter(channel, 1, HOURS)).isEqualTo(ifFollowed(READER_IDLE_STATE_EVENT));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJumpFarAheadWithTheClockRunningOrFrozen(Maker maker) {
        EmbeddedChannel channel = new EmbeddedChannel(maker.idle(1, HOURS), recorder);
        assertThat(eventsAfter(channel, 100, DAYS)).isEqualTo(ifFollowed(FIRST_READER_IDLE_STATE_EVENT));
        channel.freezeTime();
        assertThat(eventsAfter(channel, 100, DAYS)).isEqualTo(ifFollowed(READER_IDLE_STATE_EVENT));
    }

    @ParameterizedTest
    @EnumSource
    void aRealSleepAndOneRunOfTheTasks(Maker maker) throws InterruptedException {
        EmbeddedChannel channel = new EmbeddedChannel(maker.idle(10, MILLISECONDS), recorder);
        Thread.sleep(30);
        channel.runPendingTasks();
        assertThat(recorder.take()).startsWith(FIRST_READER_IDLE_STATE_EVENT);
    }

    /** Netty's task runs by the test's clock, and then finds the channel idle by the real one. */
    @ParameterizedTest
    @EnumSource
    void withoutTickersOnlyNettysRepeatsOnAJump(Maker maker) throws InterruptedException {
        EmbeddedChannel channel = new EmbeddedChannel(maker.idle(500, MILLISECONDS), recorder);
        Thread.sleep(510);
        long start = System.nanoTime();
        channel.runPendingTasks();
        assertThat(recorder.take()).containsExactly(FIRST_READER_IDLE_STATE_EVENT);
        List<Object> events = eventsAfter(channel, 1, HOURS);
        assumeTrue(System.nanoTime() - start < MILLISECONDS.toNanos(500), "a real period has gone by");
        assertThat(events).hasSize(FOLLOWS_TEST_CLOCKS || maker == Maker.NETTY ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource
    void aResetMakesTheNextEventAFirstOneExceptWithNettysOn420(Maker maker) throws Exception {
        ChannelHandler handler = maker.idle(10, MILLISECONDS);
        EmbeddedChannel channel = new EmbeddedChannel(handler, recorder);
        Thread.sleep(30);
        channel.runPendingTasks();
        assertThat(recorder.take()).startsWith(FIRST_READER_IDLE_STATE_EVENT);
        handler.getClass().getMethod("resetReadTimeout").invoke(handler);
        Thread.sleep(30);
        channel.runPendingTasks();
        boolean first = maker == Maker.SHARED || !RELEASE.startsWith("4.2.0.");
        assertThat(recorder.take()).startsWith(first ? FIRST_READER_IDLE_STATE_EVENT : READER_IDLE_STATE_EVENT);
    }

    @ParameterizedTest
    @EnumSource
    void aReadTimeoutRaisesOnceAndCloses(Maker maker) throws InterruptedException {
        EmbeddedChannel channel = new EmbeddedChannel(maker.readTimeout(10, MILLISECONDS), recorder);
        Thread.sleep(30);
        channel.runPendingTasks();
        assertThat(channel.isOpen()).isFalse();
        assertThat(eventsAfter(channel, 1, DAYS)).containsExactly(ReadTimeoutException.INSTANCE);
    }

    @ParameterizedTest
    @EnumSource
    void theNextTaskIsDueAtTheDeadline(Maker maker) {
        assumeTrue(FOLLOWS_TEST_CLOCKS);
        EmbeddedChannel channel = new EmbeddedChannel();
        channel.freezeTime();
        channel.pipeline().addLast(maker.idle(1, HOURS), recorder);
        assertThat(channel.runScheduledPendingTasks()).isEqualTo(HOURS.toNanos(1));
    }

    @Test
    void aReadTimeoutHandlerPassesOtherEventsOn() throws InterruptedException {
        var handler = new SharedReadTimeoutHandler(0) {
            @Override
            protected void readTimedOut(ChannelHandlerContext ctx) {
                throw new AssertionError();
            }
        };
        EmbeddedChannel channel = new EmbeddedChannel(handler, recorder);
        handler.setWriterIdleTime(10, MILLISECONDS);
        Thread.sleep(30);
        channel.runPendingTasks();
        assertThat(recorder.take()).containsExactly(FIRST_WRITER_IDLE_STATE_EVENT);
    }
}
