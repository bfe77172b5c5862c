package dev.idlebench.wheelbucket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.spi.support.SketchText;
import org.junit.jupiter.api.Test;

final class RingSketchTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long START = -7 * SECOND;

    @Test
    void theClassicRingShowsEveryReferenceAlsoAsItsString() {
        Evictor ring = played(new ClassicBucketWheelStrategy());

        assertThat(ring).hasToString("""
                A ring of 4 buckets; each tick empties the next
                  bucket 0         |
                  bucket 1 at 65 s | #0 (2 refs)
                  bucket 2 at 62 s | #0 (2 refs)
                  bucket 3 at 63 s | #1 (closed), #2 (1 ref)""");
        assertThat(ring.sketch().orElseThrow().places().get(1).entries().get(0).due())
                .isEqualTo(65 * SECOND);
    }

    @Test
    void aLongClassicRingIsShownWithoutItsEmptyBuckets() {
        Strategy classic = new ClassicBucketWheelStrategy();

        assertThat(drawn(classic.create(new Settings(0, SECOND, 20 * SECOND, 0))))
                .hasLineCount(21);
        assertThat(drawn(classic.create(new Settings(0, SECOND, 21 * SECOND, 0))))
                .isEqualTo("A ring of 21 buckets; each tick empties the next; empty ones are not shown");
    }

    @Test
    void aRingOfOneIsSingular() {
        assertThat(drawn(new ClassicBucketWheelStrategy().create(new Settings(0, SECOND, SECOND, 0))))
                .startsWith("A ring of 1 bucket; each tick empties it");
    }

    @Test
    void theTunedRingShowsEntriesWhereTheyWereFiled() {
        assertThat(drawn(played(new BucketWheelStrategy()))).isEqualTo("""
                A ring of 256 buckets, one for each tick; empty ones are not shown
                  bucket 62 at 62 s | #0 (due 65 s)
                  bucket 63 at 63 s | #2, #1 (closed)""");
    }

    /** Three connections, of which the first speaks again and the second hangs up. */
    private static Evictor played(Strategy strategy) {
        Evictor evictor = strategy.create(new Settings(START, SECOND, 4 * SECOND, 0));
        evictor.track(0, START + 58 * SECOND, 4 * SECOND);
        evictor.track(1, START + 59 * SECOND, 4 * SECOND);
        evictor.track(2, START + 59 * SECOND, 4 * SECOND);
        evictor.touch(0, START + 61 * SECOND);
        evictor.cancel(1);
        return evictor;
    }

    private static String drawn(Evictor evictor) {
        return SketchText.draw(evictor.sketch().orElseThrow());
    }
}
