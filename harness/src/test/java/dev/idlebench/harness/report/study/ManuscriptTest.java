package dev.idlebench.harness.report.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.results.Samples;
import dev.idlebench.harness.results.compare.CompareResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ManuscriptTest {
    @TempDir
    Path dir;

    private Manuscript manuscript;

    @BeforeEach
    void writeRuns() throws IOException {
        Files.writeString(Files.createDirectories(dir.resolve("parts/race")).resolve("samples.csv"), """
                workload,threads,timer,fork,ns_per_op
                busy,1,ours,1,10
                busy,1,ours,2,10.1
                busy,1,quick,1,5
                busy,1,quick,2,5.05
                busy,1,slow,1,90
                busy,1,slow,2,91
                calm,2,ours,1,10
                calm,2,ours,2,10.1
                calm,2,quick,1,80
                calm,2,quick,2,80.8
                calm,2,slow,1,20
                calm,2,slow,2,2000
                """);
        Files.writeString(Files.createDirectories(dir.resolve("x")).resolve("stall.csv"), """
                timer,clients,closed,pause_ms
                our own,100,0,1500
                *{{x}}*,100,1200,0.5
                """);
        manuscript = new Manuscript(dir);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "about cost race ours | 10.0 ns",
                "about speed race ours quick | 2.00×",
                "about speed race ours quick,slow workload=busy | 0.500×",
                "about worst race ours others | 0.500× on busy, 1 thread",
                "about best race ours others | 8.00× on calm, 2 threads",
                "speed race ours quick workload=busy | 0.500× (0.485–0.515)",
                "share race quick ours workload=busy | 50%",
                "most x/stall.csv closed | 1,200",
                "count x/stall.csv closed=1200 | 1",
                "count x/stall.csv closed=7 | 0",
                "least x/stall.csv pause_ms | 500 µs",
                "each x/stall.csv timer | our own, \\*{{x}}\\*"
            })
    void aHoleIsFilledFromAnyRunWithCsvFiles(String hole, String expected) {
        assertThat(prose("{{" + hole + "}}")).isEqualTo(expected);
        assertThat(manuscript.faults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cost race absent",
                "speed race ours",
                "most x/stall.csv timer",
                "guess race",
                "chart race cost",
                "table race timer workload ns_per_op",
                "cost"
            })
    void aHoleWithoutDataSaysSoInItsPlace(String hole) {
        assertThat(prose("{{" + hole + "}}")).contains("A figure is missing here", hole);
        assertThat(manuscript.faults()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "speed race ours quick > 1, true",
        "worst race ours quick < 1, true",
        "speed race ours quick > 1; worst race ours quick > 1, false",
        "speed race ours slow workload=calm > 1, false",
        "speed race ours slow workload=calm < 1, false",
        "worst race ours others workload=calm > 1, false",
        "cost race ours < cost race quick, true",
        "most x/stall.csv closed timer=our+own < 1, true",
        "most x/stall.csv closed timer=theirs < 1, false",
        "speed race ours absent > 1, false"
    })
    void aClaimStandsOnlyIfItsConditionsHoldWhateverTheNoise(String conditions, boolean holds) {
        String text =
                prose("Before. {{claim " + conditions + "}}Ours wins\nat {{about cost race ours}}.{{end}} After.");

        assertThat(text.contains("Before. Ours wins at 10.0 ns. After.")).isEqualTo(holds);
        assertThat(text.matches("Before.*does not bear it out.*After.")).isEqualTo(!holds);
        assertThat(manuscript.faults()).hasSize(holds ? 0 : 1);
    }

    @Test
    void oneForkBearsOutNoClaim() throws IOException {
        Files.writeString(dir.resolve("parts/race/samples.csv"), "timer,fork,ns_per_op\nours,1,1\nslow,1,900\n");

        assertThat(prose("{{claim speed race ours slow > 1}}Ours wins.{{end}}")).doesNotContain("Ours wins");
    }

    @Test
    void aPassageOnAnOptionalRunGoesWithIt() {
        assertThat(
                        prose(
                                "a{{if trace}}{{most trace x}}{{endif}}{{if x/stall.csv timer=our+own}}b{{endif}}{{if x/stall.csv timer=x}}c{{endif}}"))
                .isEqualTo("ab");
        assertThat(manuscript.faults()).isEmpty();
    }

    @Test
    void aTableTakesAnyColumns() {
        assertThat(manuscript
                        .page("# T\n\n{{table x/stall.csv timer clients closed,pause_ms timer=our+own}}")
                        .blocks())
                .containsExactly(new Block.Table(
                        1,
                        List.of("timer", "100 clients: closed", "100 clients: pause ms"),
                        List.of(List.of("our own", "0", "1.5 s"))));
    }

    @Test
    void aFilterSetsTheOrderOfATablesColumns() {
        Block table = manuscript
                .page("# T\n\n{{table x/stall.csv clients closed pause_ms closed=1200,0}}")
                .blocks()
                .get(0);

        assertThat(table)
                .isEqualTo(new Block.Table(
                        1, List.of("pause ms", "1,200", "0"), List.of(List.of("100", "500 µs", "1.5 s"))));
    }

    @Test
    void aChartOfRatiosSaysWhichAreUndecided() {
        Page page = manuscript.page(
                "# T\n\n{{ratios race lead}}\nTitle\nWhere\nCaption\nagainst slow, | speeds race ours slow");

        assertThat(new String(page.figures().findFirst().orElseThrow().chart().draw(Drawing.Format.SVG), UTF_8))
                .containsSubsequence("9.00×", "undecided: 19.9×")
                .contains("against slow, calm, 2 threads");
    }

    @Test
    void aMissingRunIsNamed() {
        assertThatThrownBy(() -> prose("{{cost frontier ours}}"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("frontier");
    }

    @Test
    void aTimedAndACountedRunWithACommaAreTheirFit() throws IOException {
        for (String part : List.of("cost", "counts")) {
            Files.write(
                    Files.createDirectories(dir.resolve("parts/" + part)).resolve("results.json"),
                    CompareResults.FILE.bytes(Samples.results(Samples.toFit(part.equals("counts")))));
        }

        assertThat(prose("{{claim least cost,counts explained_share > 0.8}}{{each cost,counts explained_share}} over"
                        + " {{each cost,counts cells}}{{end}}{{if cost,absent}} never{{endif}}"))
                .matches("9\\d% over 12");
        assertThat(prose("{{each cost,counts outlier}}")).endsWith("=odd");
        assertThat(prose("{{each counts steps_per_event strategy=s2}}, {{each counts misses_per_event strategy=s2}}"))
                .isEqualTo("200, 2");
        assertThat(manuscript.page("# T\n\n{{chart cost,counts fit}}").figures())
                .singleElement()
                .matches(figure -> figure.table().equals(Optional.of("tables.md#costcounts")));
        assertThat(manuscript.faults()).isEmpty();
        assertThat(prose("{{each cost,cost cells}}")).contains("a fit needs a timed and a counted run");
    }

    private String prose(String paragraph) {
        return ((Block.Prose) manuscript.page("# T\n\n" + paragraph).blocks().get(0)).markdown();
    }
}
