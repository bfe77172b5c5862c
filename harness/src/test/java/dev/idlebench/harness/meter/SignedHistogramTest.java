package dev.idlebench.harness.meter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class SignedHistogramTest {
    @Test
    void percentilesRunThroughZero() {
        SignedHistogram histogram = new SignedHistogram();
        LongStream.rangeClosed(-29, 70).forEach(histogram::record);
        assertThat(histogram.negativeCount()).isEqualTo(29);
        assertThat(histogram.percentiles().subList(1, 101))
                .isEqualTo(LongStream.rangeClosed(-29, 70).boxed().toList());
    }

    @Test
    void roundingNeverPassesTheExtremes() {
        SignedHistogram histogram = new SignedHistogram();
        histogram.record(99_999_999);
        assertThat(histogram.percentiles()).hasSize(101).containsOnly(99_999_999L);
    }

    @Test
    void nothingRecordedHasNoPercentiles() {
        assertThat(new SignedHistogram().percentiles()).isEmpty();
    }
}
