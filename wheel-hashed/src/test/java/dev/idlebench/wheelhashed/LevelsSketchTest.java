package dev.idlebench.wheelhashed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.spi.support.SketchText;
import org.junit.jupiter.api.Test;

final class LevelsSketchTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long START = -7 * SECOND;

    @Test
    void theClassicWheelShowsARelinkedTimer() {
        assertThat(drawn(played(new ClassicHashedWheelStrategy()))).endsWith("""
                not shown
                  level 1 slot 1 at 64 s  | #0 (due 65 s)
                  level 1 slot 2 at 128 s | #2 (due 159 s)""");
    }

    @Test
    void theTunedWheelShowsEntriesWhereTheyWereFiled() {
        assertThat(drawn(played(new HashedWheelStrategy()))).endsWith("""
                not shown
                  level 0 slot 62 at 62 s | #0 (due 65 s)
                  level 0 slot 63 at 63 s | #1 (closed)
                  level 1 slot 2 at 128 s | #2 (due 159 s)""");
    }

    @Test
    void theLinuxWheelShowsDeadlinesRoundedUpToTheirSlots() {
        Evictor wheel = played(new LinuxWheelStrategy());
        assertThat(drawn(wheel)).endsWith("""
                8 times as coarse as the last; empty ones are not shown
                  level 0 slot 1 at 65 s   | #0
                  level 1 slot 20 at 160 s | #2""");

        wheel.poll(START + 200 * SECOND);
        assertThat(drawn(wheel)).endsWith("the expired list | #2 (due 160 s)");
    }

    /** Three connections, of which the first speaks again and the second hangs up. */
    private static Evictor played(Strategy strategy) {
        Evictor evictor = strategy.create(new Settings(START, SECOND, 4 * SECOND, 0));
        evictor.track(0, START + 58 * SECOND, 4 * SECOND);
        evictor.track(1, START + 59 * SECOND, 4 * SECOND);
        evictor.track(2, START + 59 * SECOND, 100 * SECOND);
        evictor.touch(0, START + 61 * SECOND);
        evictor.cancel(1);
        return evictor;
    }

    private static String drawn(Evictor evictor) {
        return SketchText.draw(evictor.sketch().orElseThrow());
    }
}
