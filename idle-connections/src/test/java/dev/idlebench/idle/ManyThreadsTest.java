package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real threads at scale. The fake clock moves a tick for each round of their work, so no result depends on speed. */
@Timeout(120)
final class ManyThreadsTest {
    private static final int THREADS = 4;
    private static final int ROUNDS = 60;

    private final FakeClock clock = new FakeClock();
    private final IdleConnections idle = new IdleConnections(ofMillis(5), ofMillis(1), clock);
    private final CyclicBarrier nextTick = new CyclicBarrier(THREADS, () -> clock.move(MS));

    private static final class Counted extends IdleTimer {
        final AtomicInteger endings = new AtomicInteger();

        @Override
        protected void onIdle() {
            endings.incrementAndGet();
        }
    }

    @Test
    void touchesFromSeveralThreadsKeepTheTalkersAndOnlyThem() throws Exception {
        List<Counted> talkers = Stream.generate(Counted::new).limit(10_000).toList();
        List<Counted> silent = Stream.generate(Counted::new).limit(10_000).toList();
        talkers.forEach(idle::add);
        silent.forEach(idle::add);
        inEachRoundOnEachThread(() -> talkers.forEach(IdleTimer::touch));
        assertThat(talkers).allMatch(timer -> timer.endings.get() == 0);
        assertThat(silent).allMatch(timer -> timer.endings.get() == 1);
        assertThat(idle.size()).isEqualTo(talkers.size());
    }

    @Test
    void eachAddEndsInOneCancelOrOneCallback() throws Exception {
        List<Counted> timers = Stream.generate(Counted::new).limit(20_000).toList();
        AtomicInteger added = new AtomicInteger();
        AtomicInteger seeds = new AtomicInteger();
        inEachRoundOnEachThread(() -> {
            Random random = new Random(seeds.incrementAndGet());
            for (int i = 0; i < 80; i++) {
                int newest = added.getAndIncrement();
                idle.add(timers.get(newest));
                Counted recent = timers.get(Math.max(0, newest - random.nextInt(3_000)));
                if (random.nextBoolean()) {
                    recent.setTimeout(ofMillis(random.nextInt(1, 5)));
                } else if (recent.cancel()) {
                    recent.endings.incrementAndGet();
                }
            }
        });
        for (int tick = 0; tick < 8; tick++) {
            clock.move(MS);
            drain();
        }
        assertThat(timers.subList(0, added.get())).allMatch(timer -> timer.endings.get() == 1);
        assertThat(idle.size()).isZero();
    }

    private void inEachRoundOnEachThread(Runnable work) throws Exception {
        Callable<Void> rounds = () -> {
            for (int round = 0; round < ROUNDS; round++) {
                idle.evictIdle();
                work.run();
                drain();
                nextTick.await(60, SECONDS);
            }
            return null;
        };
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Void> thread : pool.invokeAll(Collections.nCopies(THREADS, rounds))) {
                thread.get();
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private void drain() {
        while (idle.nanosUntilPoll() == 0) {
            idle.evictIdle();
        }
    }
}
