package dev.idlebench.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class AccuracyTest {
    @Test
    void exactIsNeitherEarlyNorLate() {
        assertThat(new Accuracy(0, 0)).isEqualTo(Accuracy.EXACT);
    }

    @ParameterizedTest
    @CsvSource({"-1, 0", "0, -1"})
    void refusesANegativeBound(long early, long late) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Accuracy(early, late))
                .withMessage("bounds must not be negative: early " + early + ", late " + late);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, Double.NaN, Double.POSITIVE_INFINITY})
    void refusesAShareThatIsNegativeOrNotFinite(double share) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Accuracy(0, 0, share))
                .withMessageContaining("lateShare");
    }

    @Test
    void theShareIsRoundedUpAndAddedWithoutOverflow() {
        assertThat(new Accuracy(0, 5).lateFor(Long.MAX_VALUE)).isEqualTo(5);
        assertThat(new Accuracy(0, 5, 0.125).lateFor(80)).isEqualTo(15);
        assertThat(new Accuracy(0, 5, 0.125).lateFor(81)).isEqualTo(16);
        assertThat(new Accuracy(0, 5, Double.MAX_VALUE).lateFor(2)).isEqualTo(Long.MAX_VALUE);
        assertThat(new Accuracy(0, Long.MAX_VALUE, 1).lateFor(1)).isEqualTo(Long.MAX_VALUE);
    }
}
