package dev.idlebench.harness.serve.echo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.spi.Settings;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The loop is held at chosen points, so that these tests depend on the order of events and not on their speed. */
@Timeout(60)
final class SelectorServerTest {
    private static final Duration TIMEOUT = Duration.ofMillis(400);
    private static final int CROWD = 300;

    /** Holds the loop after its first I/O, between its select and its evictions: the worst place for a pause. */
    private static final class Pause implements EchoServer.Observer {
        final Semaphore arrived = new Semaphore(0);
        final Semaphore mayGo = new Semaphore(0);

        @Override
        public void wokeUp(boolean forIo) {
            if (forIo) {
                arrived.release();
                mayGo.acquireUninterruptibly();
            }
        }

        void letRun() {
            mayGo.release(1_000_000);
        }
    }

    /** Notes the time that each track and poll is given, counted from the start. */
    private static final class Witness extends ForwardingEvictor {
        final Queue<Long> times = new ConcurrentLinkedQueue<>();
        private final long start;

        Witness(Settings settings) {
            super(RunningServer.evictor(settings));
            start = settings.start();
        }

        @Override
        public void track(int id, long now, long timeout) {
            times.add(now - start);
            super.track(id, now, timeout);
        }

        @Override
        public int poll(long now) {
            times.add(now - start);
            return super.poll(now);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SELECTOR", "PERIODIC"})
    void dataThatArrivesDuringAPauseSavesItsConnection(Timing timing) throws Exception {
        Pause loop = new Pause();
        Settings settings = RunningServer.settings(TIMEOUT);
        Witness evictor = new Witness(settings);
        try (RunningServer server = new RunningServer(timing.server(() -> evictor, settings, loop))) {
            Socket client = server.connect();
            loop.arrived.acquire();
            client.getOutputStream().write('!');
            Thread.sleep(TIMEOUT.toMillis() + 100);
            loop.letRun();

            assertThat(client.getInputStream().read()).isEqualTo('!');
            assertThat(client.getInputStream().read()).as("watched again").isEqualTo(-1);
        }
        assertThat(List.copyOf(evictor.times))
                .as("times, though the last read came in the middle of a drain")
                .isSorted();
    }

    @ParameterizedTest
    @EnumSource(names = {"SELECTOR", "PERIODIC"})
    void aMassExpiryDoesNotStarveAnActiveClient(Timing timing) throws Exception {
        Semaphore evicted = new Semaphore(0);
        Semaphore mayEvict = new Semaphore(0);
        EchoServer.Observer slowCloses = new EchoServer.Observer() {
            @Override
            public void evicted(InetSocketAddress peer, long idleNanos) {
                evicted.release();
                mayEvict.acquireUninterruptibly();
            }
        };
        try (RunningServer server = new RunningServer(timing, TIMEOUT, slowCloses)) {
            for (int i = 0; i < CROWD; i++) {
                server.connect();
            }
            evicted.acquire();
            Thread.sleep(TIMEOUT.toMillis()); // Held in its first eviction, while all the others fall due.
            try {
                Socket active = server.connect();
                active.getOutputStream().write('!');
                mayEvict.release(CROWD * 3 / 4);
                assertThat(active.getInputStream().read()).isEqualTo('!');
            } finally {
                mayEvict.release(2 * CROWD);
            }
            evicted.acquire(CROWD - 1);
        }
    }
}
