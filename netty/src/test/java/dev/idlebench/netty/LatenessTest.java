package dev.idlebench.netty;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelHandlerContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** When events come on a punctual loop, and how often that loop has to wake. */
class LatenessTest {
    private static final long MILLISECOND = MILLISECONDS.toNanos(1);

    @Property(tries = 300, seed = "1")
    void fewTimersAreExactForAnyMixOfTimeouts(@ForAll("timeouts") List<Long> timeouts, @ForAll long seed) {
        VirtualLoop loop = VirtualLoop.live();
        Random random = new Random(seed);
        List<Probe> probes = new ArrayList<>();
        for (long timeout : timeouts) {
            probes.add(new Probe(loop, timeout));
            loop.sleep(random.nextLong(timeout));
            probes.get(random.nextInt(probes.size())).read();
        }
        loop.sleep(DAYS.toNanos(200));
        for (Probe probe : probes) {
            assertThat(probe.lateness).containsExactly(0L, 0L, 0L);
        }
        assertThat(loop.hasTaskPending()).isFalse();
    }

    @Property(tries = 30, seed = "1")
    void manyTimersKeepTheBoundThroughReadsClosesAndSweeps(@ForAll("timeouts") List<Long> timeouts, @ForAll long seed) {
        VirtualLoop loop = VirtualLoop.live();
        Random random = new Random(seed);
        long gap = 1 + timeouts.get(0) / 1_000;
        List<Probe> probes = new ArrayList<>();
        List<Probe> closed = new ArrayList<>();
        for (int i = 0; i < 3_000; i++) {
            probes.add(new Probe(loop, timeouts.get(random.nextInt(timeouts.size()))));
            loop.sleep(random.nextLong(gap));
            probes.get(random.nextInt(probes.size())).read();
            if (i % 5 == 4) {
                closed.add(probes.remove(random.nextInt(probes.size())).close());
            }
        }
        loop.sleep(DAYS.toNanos(200));
        assertThat(probes).allMatch(probe -> probe.lateness.size() == Probe.EVENTS);
        assertThat(probes).allMatch(Probe::keptTheBound);
        assertThat(closed).allMatch(Probe::keptTheBound);
        assertThat(loop.hasTaskPending()).isFalse();
    }

    @Example
    void fewTimersDueAmongManyChannelsAreExact() {
        VirtualLoop loop = VirtualLoop.live();
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            probes.add(new Probe(loop, SECONDS.toNanos(45)));
            loop.sleep(MILLISECOND + 1);
        }
        for (int second = 0; second < 200; second += 20) {
            for (int i = 0; i < probes.size(); i++) {
                if (i % 100 != 0) {
                    probes.get(i).read();
                }
                loop.sleep(MILLISECOND);
            }
        }
        assertThat(probes.stream().flatMap(probe -> probe.lateness.stream()))
                .hasSize(200 * Probe.EVENTS)
                .containsOnly(0L);
    }

    @Example
    void aLoopThatIsNeverQuietStillReportsAfterABoundedNumberOfPasses() {
        VirtualLoop loop = VirtualLoop.live();
        Probe probe = new Probe(loop, SECONDS.toNanos(1));
        for (int millis = 0; millis < 1_100; millis++) {
            loop.setTime(millis * MILLISECOND);
            loop.pass();
        }
        assertThat(probe.lateness).containsExactly((1 + CatchUp.SPARE_PASSES) * MILLISECOND);
    }

    /** From 1 ms to 26 days, evenly over the magnitudes. */
    @Provide
    Arbitrary<List<Long>> timeouts() {
        return Combinators.combine(
                        Arbitraries.longs().between(MILLISECOND, 2 * MILLISECOND),
                        Arbitraries.of(IntStream.rangeClosed(0, 30).boxed().toList()))
                .as((base, shift) -> base << shift)
                .list()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    @Example
    void aBusyLoopWakesOnceInTenMilliseconds() {
        assertThat(wakeUpsInOnePeriod(SECONDS.toNanos(2))).isBetween(200L, 210L + LoopTimers.BURST);
    }

    @Example
    void aBusyLoopWakesOnceInAHundredthOfAShortTimeout() {
        assertThat(wakeUpsInOnePeriod(20 * MILLISECOND)).isBetween(100L, 110L + LoopTimers.BURST);
    }

    private static long wakeUpsInOnePeriod(long timeout) {
        VirtualLoop loop = VirtualLoop.live();
        Recorder recorder = new Recorder();
        for (int i = 0; i < 2_000; i++) {
            StubChannel.on(loop, new SharedIdleStateHandler(timeout, 0, 0, NANOSECONDS), recorder);
            loop.sleep(timeout / 2_000);
        }
        long before = loop.wakeUps();
        loop.sleep(timeout);
        assertThat(recorder.take()).hasSizeGreaterThan(1_950);
        return loop.wakeUps() - before;
    }

    @Example
    void theLongestTimeoutNeitherFiresNorSpins() {
        VirtualLoop loop = VirtualLoop.live();
        loop.setTime(DAYS.toNanos(10_000));
        Recorder recorder = new Recorder();
        StubChannel.on(loop, new SharedIdleStateHandler(Long.MAX_VALUE, 0, 0, DAYS), recorder);
        loop.sleep(DAYS.toNanos(10_000));
        assertThat(recorder.take()).isEmpty();
        assertThat(loop.wakeUps()).isZero();
    }

    /** A channel that notes how late its first few events are, and then closes. */
    private static final class Probe extends Recorder {
        static final int EVENTS = 3;

        final long timeout;
        final List<Long> lateness = new ArrayList<>();
        private final VirtualLoop loop;
        private final StubChannel channel;
        private long since;

        Probe(VirtualLoop loop, long timeout) {
            this.loop = loop;
            this.timeout = timeout;
            since = loop.now();
            channel = StubChannel.on(loop, new SharedIdleStateHandler(timeout, 0, 0, NANOSECONDS), this);
        }

        boolean keptTheBound() {
            return lateness.stream().allMatch(late -> late >= 0 && late <= Math.min(10 * MILLISECOND, timeout / 100));
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        Probe close() {
            channel.close();
            return this;
        }

        void read() {
            if (channel.isOpen()) {
                since = loop.now();
                channel.receive();
            }
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            lateness.add(loop.now() - since - timeout);
            since = loop.now();
            if (lateness.size() == EVENTS) {
                ctx.close();
            }
        }
    }
}
