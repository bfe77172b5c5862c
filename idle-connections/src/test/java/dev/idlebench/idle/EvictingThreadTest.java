package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code start}, on the real clock. The tests wait for events, and the time limit only turns a hang into a failure. */
@Timeout(120)
final class EvictingThreadTest {
    private final IdleConnections idle = IdleConnections.start(ofMillis(5));

    @AfterEach
    void close() {
        idle.close();
    }

    @Test
    void itEvictsOnADaemonThreadAndNotEarly() throws Exception {
        long before = System.nanoTime();
        Thread thread = threadOfNextEviction();
        assertThat(System.nanoTime() - before).isGreaterThanOrEqualTo(5 * MS);
        assertThat(thread.isDaemon()).isTrue();
        assertThat(thread.getName()).isEqualTo("idle-connections");
    }

    @Test
    void closeEndsTheThread() throws Exception {
        Thread thread = threadOfNextEviction();
        idle.close();
        thread.join();
        assertThat(thread.isAlive()).isFalse();
    }

    @Test
    void aCallbackMayCloseIt() throws Exception {
        Thread thread = threadOfNextEviction();
        idle.add(IdleTimer.of(idle::close));
        thread.join();
        assertThatIllegalStateException().isThrownBy(this::threadOfNextEviction);
    }

    @Test
    void whatACallbackThrowsIsReportedAndTheThreadGoesOnEvenIfTheHandlerThrows() throws Exception {
        BlockingQueue<Throwable> reported = new LinkedBlockingQueue<>();
        Thread thread = threadOfNextEviction();
        thread.setUncaughtExceptionHandler((where, failure) -> {
            reported.add(failure);
            throw new IllegalStateException("the log is full");
        });
        idle.add(IdleTimer.of(() -> {
            throw new IllegalStateException("an exception");
        }));
        assertThat(reported.take()).hasMessage("an exception");
        idle.add(IdleTimer.of(() -> {
            throw new OutOfMemoryError("an error");
        }));
        assertThat(reported.take()).hasMessage("an error");
        assertThat(threadOfNextEviction()).isSameAs(thread);
    }

    @Test
    void anInterruptIsClearedAndTheThreadSleepsAgain() throws Exception {
        Thread thread = threadOfNextEviction();
        thread.interrupt();
        while (thread.isInterrupted() || thread.getState() != Thread.State.TIMED_WAITING) {
            assertThat(threadOfNextEviction()).isSameAs(thread);
        }
    }

    private Thread threadOfNextEviction() throws Exception {
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        idle.add(IdleTimer.of(() -> thread.complete(Thread.currentThread())));
        return thread.get();
    }
}
