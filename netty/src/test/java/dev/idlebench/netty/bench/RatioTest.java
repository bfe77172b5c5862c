package dev.idlebench.netty.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RatioTest {
    @Test
    void aSteadyDivisorGivesStudentsInterval() {
        // The mean is 6, its standard error 2/√3, and t is 4.303 at two degrees of freedom.
        assertThat(Ratio.of(new double[] {4, 6, 8}, new double[] {2, 2, 2})).hasToString("3.00× (0.52 to 5.48)");
    }

    @Test
    void aDivisorThatMayBeZeroLeavesTheIntervalOpen() {
        assertThat(Ratio.of(new double[] {9, 10, 11}, new double[] {-1, 1, 3}).high())
                .isInfinite();
    }
}
