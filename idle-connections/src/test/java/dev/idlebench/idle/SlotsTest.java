package dev.idlebench.idle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SlotsTest {
    private static final int PAGE = 4_096;

    private final Slots slots = new Slots();

    @Test
    void slotsAreFilledInOrder() {
        assertThat(fill(3 * PAGE)).isEqualTo(IntStream.range(0, 3 * PAGE).toArray());
    }

    @ParameterizedTest
    @CsvSource({"512, 8192", "513, 0"})
    void aPageIsPassedOverUnlessAnEighthOfItIsVacant(int vacated, int nextSlot) {
        fill(3 * PAGE);
        IntStream.range(0, vacated).forEach(slots::vacate);
        IntStream.range(2 * PAGE, 3 * PAGE - 1_000).forEach(slots::vacate);
        assertThat(slots.vacant()).isEqualTo(nextSlot);
    }

    @Test
    void aSlotIsOutlyingTwoPagesBeyondOneAndAHalfTimesTheSize() {
        fill(1_000);
        assertThat(slots.isOutlying(1_500 + 2 * PAGE)).isFalse();
        assertThat(slots.isOutlying(1_501 + 2 * PAGE)).isTrue();
    }

    private int[] fill(int count) {
        int[] filled = new int[count];
        for (int i = 0; i < count; i++) {
            filled[i] = slots.vacant();
            slots.fill(filled[i], new Crowd.Bare());
        }
        return filled;
    }
}
