package dev.idlebench.harness.report.compare;

import static dev.idlebench.harness.results.Contender.Role.BASELINE;
import static dev.idlebench.harness.results.Contender.Role.CLASSIC;
import static dev.idlebench.harness.results.Contender.Role.CONTROL;
import static dev.idlebench.harness.results.Contender.Role.PEER;
import static dev.idlebench.harness.results.Contender.Role.TUNED;
import static dev.idlebench.harness.results.Samples.MS;
import static dev.idlebench.harness.results.Samples.cell;
import static dev.idlebench.harness.results.Samples.contender;
import static dev.idlebench.harness.results.Samples.evictions;
import static dev.idlebench.harness.results.Samples.group;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.compare.Cell;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class VerdictTest {
    @Test
    void namesTheWinnerItsLeadItsAccuracyAndWhetherItMatters() {
        assertThat(verdict(cell("b", TUNED, 20), cell("floor", CONTROL, 1), cell("a", TUNED, 10)))
                .isEqualTo(
                        "a wins at 10.0 ns an event, 2.00× (1.95–2.05) as fast as b, with p99 error 99 ms and no early evictions. At 20,000 events a second a takes 0.02% of a core and the slowest 0.04%: at this size the structure does not matter.");
    }

    @Test
    void theStructureMattersOnceAnyTakesAHundredthOfACore() {
        assertThat(verdict(cell("a", TUNED, 10), cell("b", CLASSIC, 600))).endsWith("and the slowest 1.2%.");
        assertThat(verdict(cell("a", TUNED, 10), Cell.tooSlow(contender("b", CLASSIC), "slow", 5_000)))
                .startsWith("Only a was measured")
                .endsWith("and b at least 10%.");
    }

    @Test
    void overlappingIntervalsAreATie() {
        Cell[] cells = {cell("a", TUNED, 10), cell("b", TUNED, 10.3), cell("c", TUNED, 30), cell("floor", CONTROL, 1)};
        assertThat(verdict(cells)).startsWith("A tie between a and b;").contains("3.00× (2.93–3.07) as fast as c");
        Ranking ranking = Ranking.of(group(cells));
        assertThat(ranking.entries()).map(ranking::rank).containsExactly("", "1=", "1=", "3");
    }

    @Test
    void oneForkHasNoWinnerAndNoRanks() {
        Cell[] cells = {cell("a", TUNED, evictions(0, 0), 10), cell("b", TUNED, evictions(0, 0), 99)};
        assertThat(verdict(cells)).contains("no winner").doesNotContain("wins", "tie");
        Ranking ranking = Ranking.of(group(cells));
        assertThat(ranking.entries()).map(ranking::rank).containsOnly("");
    }

    @Test
    void saysHowWeStandAgainstTheFastestPeer() {
        assertThat(verdict(cell("ours", TUNED, 10), cell("peer", PEER, 30)))
                .contains("as fast as peer, the fastest peer,");
        assertThat(verdict(cell("ours", TUNED, 30), cell("peer", PEER, 10)))
                .startsWith("peer wins")
                .contains("Our best, ours, costs 3.00× (2.93–3.07) as much as the fastest peer, peer.");
        assertThat(verdict(cell("ours", TUNED, 10), cell("peer", PEER, 10.1))).contains("ties with the fastest peer");
        assertThat(verdict(cell("scan", BASELINE, 5), cell("ours", TUNED, 10), cell("peer", PEER, 40)))
                .startsWith("scan wins")
                .contains("Our best, ours, is 4.00×");
    }

    @Test
    void anEarlyStrategyShowsItsBadSide() {
        assertThat(verdict(cell("a", CLASSIC, evictions(-100 * MS, 0), 1, 1))).containsPattern("p99 error [-−]99 ms");
    }

    @Test
    void aStoppedStrategyDoesNotHideThatTheRestAreNegligible() {
        assertThat(verdict(cell("a", TUNED, 10), cell("b", TUNED, 20), Cell.tooSlow(contender("c", PEER), "slow", 30)))
                .endsWith("the slowest that finished 0.04%: at this size the structure does not matter.");
    }

    @Test
    void givesTheWinnersAccuracyAsItWas() {
        assertThat(verdict(cell("a", CLASSIC, evictions(-50 * MS, 50 * MS), 1, 1)))
                .contains("50% of evictions early");
        assertThat(verdict(cell("a", TUNED, evictions(0, 0), 1, 1))).contains("exactly on time");
        assertThat(verdict(cell("a", TUNED, new Evictions(0, 0, 0, 0, List.of()), 1, 1)))
                .contains("no evictions");
    }

    @Test
    void theControlCannotWinWhenAllOthersFailed() {
        assertThat(verdict(cell("floor", CONTROL, 1), Cell.failed(contender("a", TUNED), "threw")))
                .contains("no winner");
    }

    @Test
    void theMeanAgainstPeersLeavesOutStormAndNeedsEveryOtherWorkload() {
        Cell failed = Cell.failed(contender("b", TUNED), "threw");
        List<Ranking> groups = Stream.of(
                        group("chatty", 10, MS, cell("a", TUNED, 10), cell("b", TUNED, 20), cell("p", PEER, 20)),
                        group(
                                "web",
                                10,
                                MS,
                                cell("a", TUNED, 10),
                                failed,
                                cell("p", PEER, 80),
                                cell("scan", BASELINE, 1)),
                        group("storm", 10, MS, cell("a", TUNED, 1), cell("p", PEER, 500)))
                .map(Ranking::of)
                .toList();
        assertThat(PeerTables.table(groups).rows())
                .contains(List.of("our best vs peer", "2.00×", "8.00×", "500×", "4.00×"))
                .contains(List.of("b vs peer", "1.00× =", "", "", ""));
    }

    private static String verdict(Cell... cells) {
        return Verdict.of(Ranking.of(group(cells)));
    }
}
