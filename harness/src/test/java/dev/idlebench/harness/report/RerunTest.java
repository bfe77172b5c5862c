package dev.idlebench.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.results.RunInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RerunTest {
    private final Rerun rerun = rerun("idlebench compare", "noon");

    @Test
    void joinsListsRepeatsTheRestAndQuotes() {
        assertThat(commands(rerun.of(List.of(options("chatty", "1"), options("web", "1"), options("chatty", "1")))))
                .singleElement()
                .asString()
                .startsWith("./idlebench compare --workload chatty,web --seed 1 --plugin x.jar --plugin 'it'\\''s.jar'"
                        + " '--jvm-args=-Dx=$y' --in-objects --out idlebench-report-");
    }

    @Test
    void groupsThatNoOneCommandGivesGetOneEachIntoItsOwnDirectory() {
        List<String> commands = commands(rerun.of(List.of(options("chatty", "1"), options("web", "2"))));
        assertThat(commands)
                .map(command -> command.replaceAll(".*--out ", ""))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void theReportOfARerunDoesNotPointAtItself() {
        List<Map<String, List<String>>> groups = List.of(options("chatty", "1"));
        String first = commands(rerun.of(groups)).get(0);
        assertThat(commands(rerun(first, "later").of(groups))).doesNotContain(first);
    }

    @Test
    void withoutOptionsThereIsNoCommand() {
        assertThat(rerun.of(List.of(options("chatty", "1"), Map.of()))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--out 'a b'", "'--out=a b'", "--out=a"})
    void theRunsOwnCommandGetsAnotherDirectory(String out) {
        String kept = "--trace 'it'\\''s --out $1 \\x.csv'";
        assertThat(commands(List.of(
                        rerun("idlebench compare " + out + " " + kept, "noon").whole())))
                .singleElement()
                .asString()
                .matches(Pattern.quote("./idlebench compare " + kept) + " --out idlebench-report-\\w+");
    }

    private static Map<String, List<String>> options(String workload, String seed) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        options.put("--workload", List.of(workload));
        options.put("--seed", List.of(seed));
        options.put("--plugin", List.of("x.jar", "it's.jar"));
        options.put("--jvm-args", List.of("-Dx=$y"));
        options.put("--in-objects", List.of());
        return options;
    }

    private static Rerun rerun(String command, String started) {
        return new Rerun(new RunInfo(command, 1, 3, started, 1, "", "", "", 1, Map.of(), "", Map.of()), "compare");
    }

    private static List<String> commands(List<Block> blocks) {
        return blocks.stream().map(block -> ((Block.Code) block).text()).toList();
    }
}
