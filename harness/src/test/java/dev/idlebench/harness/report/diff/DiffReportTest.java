package dev.idlebench.harness.report.diff;

import static dev.idlebench.harness.results.Samples.MS;
import static dev.idlebench.harness.results.Samples.cell;
import static dev.idlebench.harness.results.Samples.contender;
import static dev.idlebench.harness.results.Samples.evictions;
import static dev.idlebench.harness.results.Samples.group;
import static dev.idlebench.harness.results.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.results.Contender.Role;
import dev.idlebench.harness.results.Evictions;
import dev.idlebench.harness.results.RunInfo;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Cell;
import dev.idlebench.harness.results.compare.CompareResults;
import dev.idlebench.harness.results.compare.Cost;
import dev.idlebench.harness.results.compare.Group;
import dev.idlebench.harness.results.compare.Memory;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class DiffReportTest {
    private static final Cell FLOOR = cell("floor", Role.CONTROL, 1);
    private static final Cell A = cell("a", Role.TUNED, 10);

    @Test
    void opensWithWhatChangedAndGivesEachRatio() {
        assertThat(diff(
                        results(group(FLOOR, A, cell("b", Role.TUNED, 10), cell("c", Role.TUNED, 30))),
                        results(group(
                                FLOOR,
                                cell("a", Role.TUNED, 20),
                                cell("b", Role.TUNED, 10.1),
                                cell("c", Role.TUNED, 20)))))
                .startsWith(
                        "Of 3 cells compared, B is slower than A in 1 and faster in 1, with no change in 1. The largest change is a on chatty")
                .contains(
                        "in about 0.15 of 3 cells",
                        "no sign that the machine drifted",
                        "a 10.0 20.0 2.00x 1.95-2.05 slower",
                        "b 10.0 10.1 1.01x 0.987-1.03 no change",
                        "c 30.0 20.0 0.667x 0.652-0.682 faster");
    }

    @Test
    void theControlShowsDriftAndIsNoChangeItself() {
        assertThat(diff(results(group(FLOOR, A)), results(group(cell("floor", Role.CONTROL, 1.5), A))))
                .startsWith("No change in cost in the 1 cell compared.")
                .contains("costs 1.50x (1.47-1.53) as much in B: the machine may have drifted");
    }

    @Test
    void oneForkGivesRatiosAndNoJudgement() {
        assertThat(diff(results(group(A)), results(1, group(cell("a", Role.TUNED, evictions(0, 100 * MS), 50)))))
                .startsWith("A run with one fork has no intervals")
                .contains("5.00x no interval", "Forks: 3 in A and 1 in B")
                .doesNotContain("slower", "chance");
    }

    @Test
    void namesChangedStatusesMemoryAndCountsAndLoneCells() {
        Cell fatter = Cell.ok(
                A.strategy(),
                new Cost(A.cost().nanosPerEvent(), 16.1),
                new Memory(480_000, 10_000),
                A.pauses(),
                new Evictions(999, 0, 7, 500, A.evictions().errorPercentileNanos(), 0));
        assertThat(diff(
                        results(group(A, cell("b", Role.TUNED, 1), cell("old", Role.TUNED, 1))),
                        results(
                                group(fatter, Cell.failed(contender("b", Role.TUNED), "threw")),
                                group("web", 5, MS, FLOOR, A))))
                .startsWith(
                        "No change in cost in the 1 cell compared. The status changed in 1 cell. Memory or counts changed in 1 cell.")
                .contains(
                        "a: bytes retained per connection from 24 to 48; evictions from 1,000 to 999.",
                        "b 1.00 failed no ratio",
                        "b: status from ok to failed.",
                        "In only one of the runs: 2 cells",
                        "Only in A: old.",
                        "Only in B - web, 5 connections");
    }

    @Test
    void trafficOfOneNameMayNotBeTheSame() {
        Group was = group(A);
        TrafficSummary other =
                new TrafficSummary("chatty", "", 10_000, 1_000_001, 800_000, 50_000 * MS, 9_000 * MS, List.of());
        Group now = new Group(
                other, "deadline", 100 * MS, false, List.of("-XX:+UseG1GC", "-Xmx2g"), was.cells(), "", Map.of());
        assertThat(diff(results(was), results(now)))
                .contains(
                        "The traffic is not the same in 1 cell",
                        "events from 1,000,000 to 1,000,001; typical timeout from 8 s to 9 s",
                        "JVM flags: -Xmx1g in A and -Xmx2g in B.");
    }

    @Test
    void theControlAloneIsNothingInCommon() {
        assertThat(diff(results(group(FLOOR, A)), results(group(FLOOR, cell("b", Role.TUNED, 1)))))
                .startsWith("The runs have no strategy's cell in common");
    }

    @Test
    void saysWhatDiffersInMachineJvmAndCode() {
        RunInfo a = new RunInfo(
                "idlebench compare",
                1,
                5,
                "",
                1,
                "17",
                "Linux",
                "X",
                2,
                Map.of("JMH", "1"),
                "abc",
                Map.of("x.jar", "11", "y.jar", "22"));
        RunInfo b = new RunInfo(
                "idlebench compare",
                2,
                5,
                "",
                1,
                "25",
                "Linux",
                "X",
                4,
                Map.of("JMH", "2"),
                "def",
                Map.of("x.jar", "33", "moved.jar", "22"));
        assertThat(diff(a, b))
                .contains(
                        "Machine: X (2 cores, Linux) in A and X (4 cores, Linux) in B.",
                        "JVM: 17 in A and 25 in B.",
                        "Seed: 1 in A and 2 in B.",
                        "Libraries: JMH 1 in A and 2 in B.",
                        "Commit: abc in A and def in B.",
                        "Plugins: x.jar changed from 11 to 33.");
        assertThat(diff(a, a))
                .contains("The same in both: machine, JVM, JVM flags, seed, forks, libraries, commit, plugins.");
    }

    @Test
    void codeThatIsDirtyOrUnknownMayDiffer() {
        RunInfo dirty = new RunInfo(
                "idlebench compare --plugin x.jar", 1, 5, "", 1, "", "", "", 2, Map.of(), "abc-dirty", Map.of());
        assertThat(diff(dirty, dirty))
                .contains("abc-dirty in both, so the code may differ", "not all checksums were recorded");
        assertThat(diff(results(group(A)), results(group(A)))).contains("unknown in both, so the code may differ");
    }

    private static String diff(RunInfo a, RunInfo b) {
        return diff(new CompareResults(a, List.of(group(A))), new CompareResults(b, List.of(group(A))));
    }

    private static String diff(CompareResults a, CompareResults b) {
        return DiffReport.terminal(CompareCells.of("one", a), CompareCells.of("two", b))
                .replaceAll("\\s+", " ");
    }
}
