package dev.idlebench.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

final class StrategyTest {
    @Test
    void byDefaultAStrategyIsItsOwnFamilyAndClaimsNothing() {
        Strategy strategy = new Bare();
        assertThat(strategy.family()).isEqualTo("bare");
        assertThat(strategy.kind()).isEqualTo(Kind.OTHER);
        assertThat(strategy.parameters()).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> strategy.with("shift", "2"))
                .withMessage("bare has no parameter shift");
    }

    private static final class Bare implements Strategy {
        @Override
        public String name() {
            return "bare";
        }

        @Override
        public String description() {
            return "Overrides no default";
        }

        @Override
        public Accuracy accuracy(Settings settings) {
            return Accuracy.EXACT;
        }

        @Override
        public Evictor create(Settings settings) {
            throw new UnsupportedOperationException();
        }
    }
}
