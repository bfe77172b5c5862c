package dev.idlebench.harness.replay;

import static dev.idlebench.harness.replay.CompiledTraces.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TraceCompilerTest {
    @Test
    void anIdIsReusedAtOnceAfterAClose() throws IOException {
        assertThat(CompiledTraces.of("0,a,open,5", "1,a,close,", "1,b,open,5").idCount())
                .isEqualTo(1);
    }

    @Test
    void aSilentConnectionKeepsItsIdUntilAfterItsGrace() throws IOException {
        assertThat(CompiledTraces.of("0,a,open,5", "7,b,open,5").idCount()).isEqualTo(2);
        assertThat(CompiledTraces.of("0,a,open,5", "7.001,b,open,5").idCount()).isEqualTo(1);
    }

    @Test
    void dataOpensAConnectionThatWasNeverOpenedOrWasClosed() throws IOException {
        CompiledTrace compiled =
                CompiledTraces.of("0,a,data,5", "1,a,data,", "2,a,close,", "3,a,data,5", "4,a,data,9", "99,a,data,");
        assertThat(Arrays.stream(compiled.steps).map(CompiledTrace::actionOf))
                .containsExactly(
                        CompiledTrace.OPEN,
                        CompiledTrace.DATA,
                        CompiledTrace.CLOSE,
                        CompiledTrace.OPEN,
                        CompiledTrace.RETIME,
                        CompiledTrace.DATA);
    }

    @Test
    void aLateCloseDoesNotCancelTheIdsNextOwner() throws IOException {
        CompiledTrace compiled = CompiledTraces.of("0,a,open,5", "20,b,open,5", "21,a,close,");
        assertThat(Arrays.stream(compiled.steps).map(CompiledTrace::idOf)).containsExactly(0, 0, -1);
    }

    @Test
    void aGapEqualToTheTimeoutIsStillHeld() throws IOException {
        assertThat(TraceCompiler.peakHeld(CompiledTraces.trace("0,a,open,5", "5,b,open,5")))
                .isEqualTo(2);
        assertThat(TraceCompiler.peakHeld(CompiledTraces.trace("0,a,open,5", "5.1,b,open,5")))
                .isEqualTo(1);
    }

    @Test
    void theLeadInEndsAtTheFirstEventThatIsNotBeforeIt() throws IOException {
        Trace trace = CompiledTraces.trace("0,a,open,5", "1,a,data,", "2,a,data,", "3,a,data,");
        assertThat(TraceCompiler.compile(trace, 2 * SECOND, timeout -> 0, 1).timedEvents())
                .isEqualTo(2);
    }

    @Test
    void idsAreShuffledBySeed() {
        Trace storm = Workload.parse("storm").generate(100, 1);
        int[] opened = firstIds(TraceCompiler.compile(storm, 0, timeout -> SECOND, 1));
        assertThat(opened)
                .containsExactlyInAnyOrder(IntStream.range(0, 100).toArray())
                .isNotEqualTo(IntStream.range(0, 100).toArray())
                .isEqualTo(firstIds(TraceCompiler.compile(storm, 0, timeout -> SECOND, 1)))
                .isNotEqualTo(firstIds(TraceCompiler.compile(storm, 0, timeout -> SECOND, 2)));
    }

    @Test
    void aCompiledTraceSurvivesItsFile(@TempDir Path directory) throws IOException {
        Workload mixed = Workload.parse("mixed");
        CompiledTrace compiled = TraceCompiler.compile(mixed.generate(100, 1), mixed.leadIn(), timeout -> SECOND, 1);
        CompiledTraceFile.write(compiled, directory.resolve("trace"));
        CompiledTrace read = CompiledTraceFile.read(directory.resolve("trace"));
        assertThat(read.times).isEqualTo(compiled.times);
        assertThat(read.steps).isEqualTo(compiled.steps);
        assertThat(read.timeouts).isEqualTo(compiled.timeouts);
        assertThat(read.settings(SECOND)).isEqualTo(compiled.settings(SECOND));
        assertThat(read.firstTimed).isEqualTo(compiled.firstTimed);
        assertThat(read.end).isEqualTo(compiled.end);
    }

    private static int[] firstIds(CompiledTrace compiled) {
        return Arrays.stream(compiled.steps)
                .filter(step -> CompiledTrace.actionOf(step) == CompiledTrace.OPEN)
                .map(CompiledTrace::idOf)
                .toArray();
    }
}
