package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofMillis;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;

/** Lincheck tries the interleavings of the races that matter most. */
final class InterleavingTest {
    private static final int INTERLEAVINGS = 200;

    @Test
    void eitherCancelReturnsTrueOrTheCallbackRuns() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            Watched watched = new Watched();
            watched.pass(1);
            watched.pass(2);
            watched.clock.move(MS);
            AtomicBoolean cancelled = new AtomicBoolean();
            race(watched.idle::evictIdle, () -> cancelled.set(watched.timer.cancel()));
            check(watched.callbacks.get() == (cancelled.get() ? 0 : 1));
        });
    }

    @Test
    void onlyOneOfTwoInstancesGetsATimer() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            IdleConnections first = new IdleConnections(ofMillis(1), ofMillis(1), () -> 0);
            IdleConnections second = new IdleConnections(ofMillis(1), ofMillis(1), () -> 0);
            IdleTimer timer = IdleTimer.of(() -> {});
            AtomicInteger refusals = new AtomicInteger();
            Consumer<IdleConnections> add = idle -> {
                try {
                    idle.add(timer);
                } catch (IllegalStateException watched) {
                    refusals.incrementAndGet();
                }
            };
            race(() -> add.accept(first), () -> add.accept(second));
            check(refusals.get() == 1 && first.size() + second.size() == 1);
        });
    }

    @Test
    void aSlowTouchDoesNotUndoALaterOne() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            Watched watched = new Watched();
            Runnable laterTouch = () -> {
                watched.pass(1);
                watched.pass(1);
                watched.timer.touch();
            };
            race(laterTouch, watched.timer::touch);
            watched.pass(2);
            check(watched.callbacks.get() == 0);
        });
    }

    /** One timer, with a timeout of three ticks. */
    private static final class Watched {
        final FakeClock clock = new FakeClock();
        final IdleConnections idle = new IdleConnections(ofMillis(3), ofMillis(1), clock);
        final AtomicInteger callbacks = new AtomicInteger();
        final IdleTimer timer = IdleTimer.of(callbacks::incrementAndGet);

        Watched() {
            idle.add(timer);
        }

        void pass(int ticks) {
            clock.move(ticks * MS);
            idle.evictIdle();
        }
    }

    private static void race(Runnable one, Runnable other) {
        Thread thread = new Thread(one);
        thread.start();
        other.run();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    // Lincheck would trace its way through AssertJ.
    private static void check(boolean holds) {
        if (!holds) {
            throw new AssertionError();
        }
    }
}
