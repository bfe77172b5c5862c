package dev.idlebench.harness.timeouts;

import static dev.idlebench.harness.trace.read.shared.ReadOptions.DEFAULTS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.trace.Lulls;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.trace.read.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sixty clients that ping each 30 s, under a timeout of 45 s. */
final class LullTest {
    private static final long SECOND = 1_000_000_000;
    private static final int FOUR_HOURS = 14_400;

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"18600,x", "18600,c7", "-4200,x", "-4200,c7", "14500,x", "14700,x\n15900,y\n20100,z"})
    void strayRowsChangeNoFigure(String strays) throws IOException {
        Outcome outcome = replay(pings(0, FOUR_HOURS) + strays);

        assertThat(List.of(outcome.evictions(), outcome.reconnects())).containsOnly(0L);
        assertThat(outcome.meanHeld()).isCloseTo(59.94, within(0.005));
    }

    @Test
    void clientsThatComeBackAfterALullReconnect() throws IOException {
        Outcome outcome = replay(pings(0, 3_600) + pings(7_200, 10_800));

        assertThat(List.of(outcome.evictions(), outcome.reconnects())).containsOnly(60L);
        // In each hour the clients come one by one, which takes 885 s from the time held.
        assertThat(outcome.meanHeld()).isCloseTo(60 - 2 * 885 / 7_199.0, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8, 40})
    void theSilenceBetweenRoundsOfPingsIsNoLull(int rounds) throws IOException {
        Trace trace = read(IntStream.range(0, rounds)
                .mapToObj(round -> pings(900 * round, 900 * round + 30))
                .collect(joining()));

        assertThat(new Lulls(trace).outside(0, trace.end())).isEqualTo(trace.end());
    }

    private static String pings(int from, int to) {
        return IntStream.range(2 * from, 2 * to)
                .mapToObj(half -> half / 2.0 + ",c" + half % 60 + "\n")
                .collect(joining());
    }

    private Outcome replay(String rows) throws IOException {
        Trace trace = read(rows);
        return ExactReplay.of(trace, new Lulls(trace), 45 * SECOND);
    }

    private Trace read(String rows) throws IOException {
        return TraceReader.read(Files.writeString(dir.resolve("pings.csv"), "time,connection\n" + rows), DEFAULTS)
                .trace();
    }
}
