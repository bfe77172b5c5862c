package dev.idlebench.harness.live;

import static dev.idlebench.harness.trace.EventKind.CLOSE;
import static dev.idlebench.harness.trace.EventKind.DATA;
import static dev.idlebench.harness.trace.EventKind.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.results.live.LiveCell.Client;
import dev.idlebench.harness.serve.ServerSpec;
import dev.idlebench.harness.serve.echo.EchoServer;
import dev.idlebench.harness.serve.echo.RunningServer;
import dev.idlebench.harness.serve.echo.Timing;
import dev.idlebench.harness.trace.Recorder;
import dev.idlebench.harness.trace.Trace;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Servers with the wrong timeout prove that the client's checks can fail. */
@Timeout(60)
final class LiveClientTest {
    private static final long MS = 1_000_000;
    private static final EchoServer.Observer NOBODY = new EchoServer.Observer() {};

    @Test
    void catchesAServerThatClosesEarly() throws IOException {
        Recorder events = new Recorder(3, 60_000 * MS);
        events.add(0, 0, OPEN);
        events.add(0, 1, DATA);
        events.add(1_000 * MS, 1, DATA);
        Client seen = play(events.until(1_100 * MS), Duration.ofMillis(50));
        assertThat(seen.closedWrongly()).isGreaterThanOrEqualTo(2);
        assertThat(seen.evictions().reconnects()).isOne();
    }

    @Test
    void catchesAServerThatNeverCloses() throws IOException {
        Recorder events = new Recorder(4, 10 * MS);
        events.add(0, 0, OPEN);
        events.add(0, 1, DATA);
        events.add(0, 2, OPEN);
        events.add(MS, 2, CLOSE);
        Client seen = play(events.until(1_800 * MS), Duration.ofHours(1));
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
            assertThat(RunningServer.echoes(client)).isTrue();
            assertThat(client.getInputStream().read()).isEqualTo(-1);
            assertThat(System.nanoTime() - spoke).isGreaterThanOrEqualTo(timeout.toNanos());
        }
    }

    private static Client play(Trace trace, Duration serversTimeout) throws IOException {
        ClientTally tally = new ClientTally(trace.timeout(0), 0);
        try (RunningServer server = new RunningServer(Timing.SELECTOR, serversTimeout, NOBODY);
                LiveClient client = new LiveClient(server.address(), trace, tally, System.nanoTime())) {
            Trace achieved = client.play();
            assertThat(achieved.size()).isEqualTo(trace.size());
            assertThat(achieved.time(trace.size() - 1)).isGreaterThanOrEqualTo(trace.time(trace.size() - 1));
        }
        return tally.sum(0);
    }
}
