package dev.idlebench.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ExcusesTest {
    @Test
    void anExcuseSkipsItsOwnCasesWithTheReasonAndTheRestStillRun() {
        ContractRun run = ContractRun.run(Peer.class, false);
        assertThat(run.failed).isEmpty();
        assertThat(run.skipped)
                .containsEntry("aGapCostsOnePassAtMost", "excused: it steps through ticks")
                .containsEntry("aHugeTimeoutOutlastsAHugeGap", "excused: it steps through ticks");
        assertThat(run.passed)
                .contains(
                        "extremeTimeoutsAndGapsNeverOverflow",
                        "emptyTicksCauseNoWakeUp",
                        "memoryDoesNotGrowWithTouches");
    }

    @Test
    void aClassicStrategyHasNoExcuse() {
        assertThat(ContractRun.run(Classic.class, false, "declaresWhatItsKindPromises")
                        .failed
                        .values())
                .singleElement()
                .asString()
                .contains("excuses of a CLASSIC strategy");
    }

    static class Peer extends EvictorContract {
        @Override
        protected Strategy strategy() {
            return TestStrategy.exact(Kind.PEER, Flaw.STEPS_THROUGH_GAPS::create);
        }

        @Override
        protected Map<Excuse, String> excuses() {
            return Map.of(Excuse.CHEAP_GAPS, "it steps through ticks");
        }
    }

    static final class Classic extends Peer {
        @Override
        protected Strategy strategy() {
            return TestStrategy.exact(Kind.CLASSIC, PlainEvictor::new);
        }
    }
}
