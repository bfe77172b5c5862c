package dev.idlebench.harness.live;

import static dev.idlebench.harness.trace.EventKind.CLOSE;
import static dev.idlebench.harness.trace.EventKind.DATA;
import static dev.idlebench.harness.trace.EventKind.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.results.live.LiveCell.Client;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.harness.serve.echo.EchoServer;
import dev.idlebench.harness.serve.echo.RunningServer;
import dev.idlebench.harness.serve.echo.Timing;
import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.Trace;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Servers with the wrong timeout prove that the client's checks can fail. The client's clock moves on only when it has
 * seen what a test waits for, so no stall changes their outcome.
 */
@Timeout(60)
final class LiveClientTest {
    private static final long MS = 1_000_000;
    private static final EchoServer.Observer NOBODY = new EchoServer.Observer() {};

    @Test
    void catchesAServerThatClosesEarly() throws IOException {
        long timeout = 60_000 * MS;
        EventBuffer events = new EventBuffer(3);
        events.add(0, 0, OPEN, timeout);
        events.add(0, 1, DATA, timeout);
        events.add(MS, 1, DATA, timeout);
        Client seen = play(events.toTrace(2 * MS), Duration.ofMillis(50), soFar -> {
            if (soFar.evictions().count() < 2) {
                return 0;
            }
            return soFar.events() < 3 ? MS : 2 * MS;
        });
        assertThat(seen.closedWrongly()).isGreaterThanOrEqualTo(2);
        assertThat(seen.evictions().reconnects()).isOne();
    }

    @Test
    void catchesAServerThatNeverCloses() throws IOException {
        long timeout = 10 * MS;
        long end = timeout + ClientTally.GRACE_NANOS + 2 * MS;
        EventBuffer events = new EventBuffer(4);
        events.add(0, 0, OPEN, timeout);
        events.add(0, 1, DATA, timeout);
        events.add(0, 2, OPEN, timeout);
        events.add(MS, 2, CLOSE, timeout);
        Client seen = play(events.toTrace(end), Duration.ofHours(1), soFar -> {
            if (soFar.events() < 3 || soFar.echoPercentileNanos().isEmpty()) {
                return 0;
            }
            return soFar.events() < 4 ? MS : end;
        });
        assertThat(seen.leftOpen()).isEqualTo(2);
        assertThat(seen.evictions().count()).isZero();
        assertThat(seen.echoPercentileNanos()).isNotEmpty();
    }

    @Test
    void nettysTimerWakesTheLoopAndHonoursATouch() throws Exception {
        Duration timeout = Duration.ofMillis(800);
        ServerSpec spec = ServerSpec.of(Catalog.load(List.of()), "netty-wheel-timer", Timing.SELECTOR);
        try (RunningServer server = new RunningServer(spec.server(RunningServer.settings(timeout), NOBODY, e -> e))) {
            Socket client = server.connect();
            Thread.sleep(100);
            long spoke = System.nanoTime();
            assumeTrue(RunningServer.echoes(client), "this thread was held up past the timeout");
            assertThat(client.getInputStream().read()).isEqualTo(-1);
            assertThat(System.nanoTime() - spoke).isGreaterThanOrEqualTo(timeout.toNanos());
        }
    }

    private static Client play(Trace trace, Duration serversTimeout, ToLongFunction<Client> clock) throws IOException {
        ClientTally tally = new ClientTally(trace.timeout(0), 0);
        try (RunningServer server = new RunningServer(Timing.SELECTOR, serversTimeout, NOBODY);
                LiveClient client =
                        new LiveClient(server.address(), trace, tally, () -> clock.applyAsLong(tally.sum(0)))) {
            Trace achieved = client.play();
            assertThat(achieved.size()).isEqualTo(trace.size());
            assertThat(achieved.time(trace.size() - 1)).isGreaterThanOrEqualTo(trace.time(trace.size() - 1));
        }
        return tally.sum(0);
    }
}
