package dev.idlebench.harness.report.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.results.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PublishedStudyTest {
    private static final Path RESULTS = Path.of("../results");

    /** The README's figures, in the paper's syntax, so that each figure is checked in its own sentence. */
    private static final List<String> HEADLINE = List.of(
            "a ring of buckets, is {{about speed cost wheel-bucket agrona}} as fast.",
            "falls as low as {{about worst objects wheel-bucket agrona}},",
            "that object, is {{about speed objects idle-connections agrona}} as fast on average,",
            "and at worst {{about worst objects idle-connections agrona}},",
            "closed up to {{most netty/stalls.csv healthy_closed}} of {{each netty/stalls.csv healthy}} healthy clients.",
            "our library closed {{most netty/stalls.csv healthy_closed handler=SharedIdleStateHandler,idle-connections}}.");

    @Test
    void thePagesAreWhatTheDataGivesAndEveryClaimHolds(@TempDir Path copy) throws IOException {
        StudyReport study = new StudyReport(Samples.publishedStudy(copy));
        study.draw(Assertions::fail);

        study.checkClaims();
        for (String page : List.of("README.md", StudyReport.TABLES)) {
            assertThat(RESULTS.resolve(page))
                    .usingCharset(UTF_8)
                    .as("run ./idlebench report results")
                    .hasSameTextualContentAs(copy.resolve(page), UTF_8);
        }
    }

    @Test
    void theReadmesHeadlineQuotesTheData() throws IOException {
        String rest = Files.readString(Path.of("../README.md")).replaceAll("\\s+", " ");

        for (Block phrase : new Manuscript(RESULTS)
                .page("# \n\n" + String.join("\n\n", HEADLINE))
                .blocks()) {
            String filled = ((Block.Prose) phrase).markdown();
            assertThat(rest).contains(filled);
            rest = rest.replace(filled, "");
        }
        assertThat(rest).as("a ratio that nothing checks").doesNotContain("×");
    }
}
