package dev.idlebench.harness.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.cli.Sketchers;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

final class SketchDisplayTest {
    private static final long SECOND = 1_000_000_000L;
    private static final Settings SETTINGS = new Settings(0, SECOND, 4 * SECOND, 0);

    private final StringWriter out = new StringWriter();
    private final ServerLog log = new ServerLog(new PrintWriter(out), new PrintWriter(new StringWriter()));

    @Test
    void aLeftoverEntryDoesNotTakeTheNameOfTheNextClientWithItsId() throws InterruptedException {
        Evictor ring = displayOf(Catalog.load(List.of()).find(ServeSession.DRAWN));
        ring.track(0, 0, 4 * SECOND);
        ring.track(1, 0, 4 * SECOND);
        ring.cancel(0);
        ring.track(0, SECOND, 4 * SECOND);
        ring.poll(SECOND);
        log.finish();

        assertThat(out.toString()).contains("bucket 0 at 4 s | (closed), #1 (1 ref)", "bucket 1 at 5 s | #0 (1 ref)");
    }

    @Test
    void timesAreShownToTheMillisecond() throws InterruptedException {
        Evictor heap = displayOf(Catalog.load(List.of()).find("heap-timer"));
        heap.track(0, 78_104_930, 4 * SECOND);
        heap.touch(0, 512_345_678);
        heap.poll(SECOND);
        log.finish();

        assertThat(out.toString()).contains("the root at 4.078 s | #0 (due 4.512 s)");
    }

    @Test
    void aHugeSketchIsCutShort() throws InterruptedException {
        displayOf(new Sketchers.Huge()).poll(SECOND);
        log.finish();

        assertThat(out.toString()).hasLineCount(22).contains("and 999980 more");
    }

    @Test
    void aSketchThatThrowsIsBlamed() {
        assertThatThrownBy(() -> displayOf(new Sketchers.Throws()).poll(SECOND))
                .hasMessageStartingWith("its sketch() threw java.lang.IllegalStateException: no pencil");
    }

    private Evictor displayOf(Strategy strategy) {
        return new SketchDisplay(strategy.create(SETTINGS), SETTINGS, log);
    }
}
