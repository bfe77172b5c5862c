package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What another thread can do while the lock is held, which {@code evictIdle} does as it reads the clock. */
@Timeout(120)
final class LockTest {
    private final Model model = new Model(100 * MS, 10 * MS);
    private final IdleTimer timer = model.open();

    @Test
    void aTouchGoesAhead() throws Exception {
        assertThat(waitsForTheLock(timer::touch)).isFalse();
    }

    @Test
    void everyOtherCallWaitsItsTurn() throws Exception {
        assertThat(waitsForTheLock(() -> timer.setTimeout(ofSeconds(1)))).isTrue();
        assertThat(waitsForTheLock(timer::cancel)).isTrue();
        assertThat(waitsForTheLock(() -> model.idle.add(timer))).isTrue();
        assertThat(waitsForTheLock(model.idle::size)).isTrue();
        assertThat(waitsForTheLock(model.idle::evictIdle)).isTrue();
        assertThat(waitsForTheLock(model.idle::close)).isTrue();
    }

    @Test
    @Timeout(60)
    void anInterruptedWaiterPutsItsFlagAsideToNapAndGetsItBack() throws Exception {
        BriefLock lock = new BriefLock();
        CountDownLatch interrupted = new CountDownLatch(1);
        FutureTask<Boolean> keptFlag = new FutureTask<>(() -> {
            Thread.currentThread().interrupt();
            interrupted.countDown();
            lock.lock();
            return Thread.interrupted();
        });
        Thread waiter = new Thread(keptFlag);
        lock.lock();
        waiter.start();
        interrupted.await();
        while (waiter.isInterrupted()) {
            Thread.sleep(1);
        }
        lock.unlock();
        assertThat(keptFlag.get()).isTrue();
    }

    private boolean waitsForTheLock(Runnable call) throws Exception {
        Thread other = new Thread(call);
        AtomicBoolean waited = new AtomicBoolean();
        model.clock.duringReading = () -> {
            model.clock.duringReading = () -> {};
            other.start();
            while (other.isAlive() && !waited.get()) {
                waited.set(other.getState() == Thread.State.TIMED_WAITING);
            }
        };
        model.idle.evictIdle();
        other.join();
        return waited.get();
    }
}
