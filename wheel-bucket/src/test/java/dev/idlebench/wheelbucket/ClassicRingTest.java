package dev.idlebench.wheelbucket;

import static dev.idlebench.spi.Evictor.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Settings;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ClassicRingTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long TIMEOUT = 8 * SECOND;

    private final ClassicBucketWheel wheel = new ClassicBucketWheel(new Settings(0, SECOND, TIMEOUT, 0));

    @ParameterizedTest
    @ValueSource(longs = {0, 1, SECOND / 2, SECOND - 1})
    void eightBucketsOfOneSecondEvictAfterSevenToEightSeconds(long intoTheTick) {
        long lastData = 3 * SECOND + intoTheTick;
        wheel.track(0, lastData, TIMEOUT);

        long silence = wheel.nanosUntilPoll(lastData);

        assertThat(silence).isEqualTo(TIMEOUT - intoTheTick);
        assertThat(wheel.poll(lastData + silence - 1)).isEqualTo(NONE);
        assertThat(wheel.poll(lastData + silence)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1000, 1", "1001, 2", "8000, 8", "32768000, 32768", "9223372036854775807, 32768"})
    void theRingSpansTheTypicalTimeoutUpToItsCap(long typicalTimeout, int buckets) {
        assertThat(new ClassicBucketWheel(new Settings(0, 1_000, typicalTimeout, 0)).ring.length())
                .isEqualTo(buckets);
    }

    @Test
    void eachTickWithDataAddsOneReferenceAndEachDropTakesOne() {
        wheel.track(0, 0, TIMEOUT);
        wheel.touch(0, SECOND / 2);
        wheel.touch(0, SECOND);
        wheel.touch(0, 2 * SECOND);
        ClassicEntry entry = wheel.find(0);

        assertThat(entry.references).isEqualTo(3);
        assertThat(wheel.poll(8 * SECOND)).isEqualTo(NONE);
        assertThat(entry.references).isEqualTo(2);
        assertThat(wheel.poll(9 * SECOND)).isEqualTo(NONE);
        assertThat(entry.references).isEqualTo(1);
        assertThat(wheel.poll(10 * SECOND)).isZero();
        assertThat(entry.references).isZero();
    }

    @Test
    void aTimeoutLongerThanTheRingGoesRoundOnceATurn() {
        wheel.track(0, 0, 20 * SECOND);

        assertThat(wheel.nanosUntilPoll(0)).isEqualTo(4 * SECOND);
        assertThat(wheel.poll(4 * SECOND)).isEqualTo(NONE);
        assertThat(wheel.nanosUntilPoll(4 * SECOND)).isEqualTo(8 * SECOND);
        assertThat(wheel.poll(12 * SECOND)).isEqualTo(NONE);
        assertThat(wheel.poll(20 * SECOND)).isZero();
    }

    @Test
    void dataThatJoinsAnOverdueBucketSurvivesItsDrop() {
        wheel.track(0, 0, TIMEOUT);
        wheel.touch(0, 8 * SECOND);

        assertThat(wheel.poll(8 * SECOND)).isEqualTo(NONE);
        assertThat(wheel.nanosUntilPoll(8 * SECOND)).isEqualTo(TIMEOUT);
    }

    @Test
    void lateDropsKeepTheirOrderAndANewcomerGoesLast() {
        wheel.track(0, 0, 2 * SECOND);
        wheel.track(1, 0, 5 * SECOND);
        wheel.track(2, 0, 7 * SECOND);

        assertThat(wheel.poll(20 * SECOND)).isZero();
        wheel.track(3, 20 * SECOND, 5 * SECOND);

        assertThat(wheel.poll(41 * SECOND)).isEqualTo(1);
        assertThat(wheel.poll(62 * SECOND)).isEqualTo(2);
        assertThat(wheel.poll(83 * SECOND)).isEqualTo(3);
    }

    @Test
    void cancelledEntriesStayUntilTheyOutnumberLiveOnes() {
        for (int id = 0; id < 4; id++) {
            wheel.track(id, id * SECOND, TIMEOUT);
        }
        wheel.cancel(0);
        wheel.cancel(1);
        assertThat(references()).isEqualTo(4);

        wheel.cancel(2);
        assertThat(references()).isEqualTo(1);
        assertThat(wheel.nanosUntilPoll(3 * SECOND)).isEqualTo(TIMEOUT);
    }

    @Test
    void entriesThatLeftTheRingDoNotCountTowardsAPurge() {
        wheel.track(0, 0, TIMEOUT);
        wheel.track(1, 0, TIMEOUT);
        wheel.track(2, SECOND, TIMEOUT);
        wheel.track(3, SECOND, TIMEOUT);
        wheel.cancel(0);
        assertThat(wheel.poll(TIMEOUT)).isEqualTo(1);

        wheel.cancel(2);

        assertThat(references()).isEqualTo(2);
    }

    @Test
    void aBucketIsEvictedInTheSameOrderOnEveryRun() {
        int[] ids = {5, 2, 7, 0};
        for (int id : ids) {
            wheel.track(id, 0, TIMEOUT);
        }
        for (int id : ids) {
            assertThat(wheel.poll(TIMEOUT)).isEqualTo(id);
        }
    }

    @Test
    void clearingMidDrainLeavesNothingToWakeFor() {
        wheel.track(0, 0, TIMEOUT);
        wheel.track(1, 0, TIMEOUT);
        wheel.poll(TIMEOUT);

        wheel.clear();
        wheel.track(2, TIMEOUT, TIMEOUT);

        assertThat(wheel.nanosUntilPoll(TIMEOUT)).isEqualTo(TIMEOUT);
    }

    private int references() {
        return LongStream.range(0, wheel.ring.length())
                .mapToInt(tick -> wheel.ring.bucketAt(wheel.ring.slotOf(tick)).size())
                .sum();
    }
}
