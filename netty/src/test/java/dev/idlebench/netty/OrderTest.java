package dev.idlebench.netty;

import static io.netty.handler.timeout.IdleState.ALL_IDLE;
import static io.netty.handler.timeout.IdleState.READER_IDLE;
import static io.netty.handler.timeout.IdleState.WRITER_IDLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.netty.Twin.Action;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** One channel's states that come due together, among more channels than a pass takes, with either handler. */
class OrderTest {
    private static final int CHANNELS = 2 * LoopTimers.CHECKS_PER_PASS;
    private static final int PERIODS = 5;
    private static final long PERIOD = SECONDS.toNanos(30);
    private static final long MOMENT = MILLISECONDS.toNanos(100);
    private static final List<Action> PING = List.of(Action.WRITE, Action.FINISH_WRITE);
    private static final List<Action> CLOSE = List.of(Action.CLOSE);

    @Test
    void aPingOnWriterIdleSavesTheChannelFromAllIdle() {
        for (long all : new long[] {PERIOD, PERIOD + MOMENT}) {
            assertEachPeriod(
                    new Twin.Setup(false, 0, PERIOD, all, Map.of(WRITER_IDLE, PING, ALL_IDLE, CLOSE)), WRITER_IDLE);
        }
    }

    @Test
    void aPingOnReaderIdleSavesItFromBothOthers() {
        var reactions = Map.of(READER_IDLE, PING, WRITER_IDLE, CLOSE, ALL_IDLE, CLOSE);
        assertEachPeriod(new Twin.Setup(false, PERIOD, PERIOD, PERIOD, reactions), READER_IDLE);
    }

    @Test
    void tiesComeAsReaderWriterAll() {
        assertEachPeriod(new Twin.Setup(false, PERIOD, PERIOD, PERIOD, Map.of()), READER_IDLE, WRITER_IDLE, ALL_IDLE);
    }

    @Test
    void anEarlierDeadlineComesFirst() {
        assertEachPeriod(
                new Twin.Setup(false, PERIOD + 2, PERIOD + 1, PERIOD, Map.of()), ALL_IDLE, WRITER_IDLE, READER_IDLE);
    }

    private static void assertEachPeriod(Twin.Setup setup, IdleState... states) {
        List<IdleState> expected = Collections.nCopies(PERIODS, List.of(states)).stream()
                .flatMap(List::stream)
                .toList();
        for (long spacing : new long[] {1, PERIOD / 10 / CHANNELS}) {
            assertThat(play(Twin::netty, setup, spacing)).containsExactly(expected);
            assertThat(play(Twin::shared, setup, spacing)).containsExactly(expected);
        }
    }

    /** Returns the distinct sequences of events that the channels got. They open less than {@code spacing} apart. */
    private static List<List<IdleState>> play(
            BiFunction<VirtualLoop, Twin.Setup, Twin> handler, Twin.Setup setup, long spacing) {
        VirtualLoop loop = VirtualLoop.live();
        Random random = new Random(1);
        List<Twin> twins = new ArrayList<>();
        for (int i = 0; i < CHANNELS; i++) {
            Twin twin = handler.apply(loop, setup);
            twin.perform(Action.ADD);
            twin.perform(Action.REGISTER);
            twins.add(twin);
            loop.sleep(random.nextLong(spacing));
        }
        loop.sleep(PERIODS * PERIOD + PERIOD / 2);
        return twins.stream()
                .map(twin -> twin.recorder.take().stream()
                        .map(event -> ((IdleStateEvent) event).state())
                        .toList())
                .distinct()
                .toList();
    }
}
