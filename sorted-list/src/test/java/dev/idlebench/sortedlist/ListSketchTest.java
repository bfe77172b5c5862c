package dev.idlebench.sortedlist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.spi.support.SketchText;
import org.junit.jupiter.api.Test;

final class ListSketchTest {
    private static final long SECOND = 1_000_000_000L;
    private static final long START = -7 * SECOND;

    @Test
    void theClassicListIsShownFromHeadToTail() {
        assertThat(drawn(played(new ClassicSortedListStrategy()))).endsWith("the list | #2 (due 64 s), #0 (due 65 s)");
    }

    @Test
    void eachTunedListIsShownWithItsKey() {
        assertThat(drawn(played(new SortedListStrategy()))).endsWith("""
                data
                  the 4 s list at 62 s | #0 (due 65 s)
                  the 5 s list at 64 s | #2 (due 64 s)""");
    }

    /** Three connections, of which the first speaks again and the second hangs up. */
    private static Evictor played(Strategy strategy) {
        Evictor evictor = strategy.create(new Settings(START, SECOND, 4 * SECOND, 0));
        evictor.track(0, START + 58 * SECOND, 4 * SECOND);
        evictor.track(1, START + 59 * SECOND, 4 * SECOND);
        evictor.track(2, START + 59 * SECOND, 5 * SECOND);
        evictor.touch(0, START + 61 * SECOND);
        evictor.cancel(1);
        return evictor;
    }

    private static String drawn(Evictor evictor) {
        return SketchText.draw(evictor.sketch().orElseThrow());
    }
}
