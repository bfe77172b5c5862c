package dev.idlebench.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import dev.idlebench.spi.support.SketchText;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class SketchTest {
    private static final long SECOND = 1_000_000_000L;

    @Test
    void aWheelIsDrawnABucketToALine() {
        List<Entry> entries = List.of(new Entry(0, SECOND), new Entry(1, 5 * SECOND / 2), new Entry(2, Sketch.NO_TIME));
        Sketch wheel = new Sketch(
                Shape.WHEEL,
                "A wheel",
                List.of(
                        new Place("slot 0", 1, SECOND, entries),
                        new Place("slot 1", List.of()),
                        new Place("slot 2", 0, 0, List.of(new Entry(3, 0, 1), new Entry(4, 0, 2)))));

        assertThat(SketchText.draw(wheel)).isEqualTo("""
                A wheel
                  slot 0 at 1 s | #0, #1 (due 2.5 s), #2 (closed)
                  slot 1        |
                  slot 2 at 0 s | #3 (1 ref), #4 (2 refs)""");
    }

    @Test
    void aHeapIsDrawnWithEachNodeUnderItsParent() {
        assertThat(SketchText.draw(heap(2, 6))).isEqualTo("""
                A heap
                  the root at 0 s   | #0
                    node 1 at 1 s   | #1
                      node 3 at 3 s | #3
                      node 4 at 4 s | #4
                    node 2 at 2 s   | #2
                      node 5 at 5 s | #5""");
        assertThat(heap(4, 6).places()).extracting(Place::level).containsExactly(0, 1, 1, 1, 1, 2);
        assertThat(heap(4, 6).arity()).isEqualTo(4);
        assertThat(SketchText.draw(heap(2, 0))).isEqualTo("A heap");
    }

    @Test
    void whatDoesNotFitIsCounted() {
        Sketch list =
                new Sketch(Shape.LIST, "", List.of(new Place("all", 0, 0, List.of(new Entry(7, 0), new Entry(8, 0)))));

        assertThat(SketchText.lines(list, entry -> "x", 1)).containsExactly("all at 0 s | x (due 0 s) and 1 more");
        assertThat(SketchText.lines(list, entry -> "", 2)).containsExactly("all at 0 s | (due 0 s), (due 0 s)");
        assertThat(SketchText.lines(heap(2, 3), entry -> "x", 1)).containsExactly("the root at 0 s | x", "and 2 more");
        assertThat(SketchText.lines(heap(2, 3), entry -> "x", 3)).hasSize(3);
    }

    @Test
    void longTextsAreRefused() {
        assertThat(new Place("n".repeat(40), List.of()).name()).hasSize(40);
        assertThatIllegalArgumentException().isThrownBy(() -> new Place("n".repeat(41), List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> new Sketch(Shape.LIST, "c".repeat(201), List.of()));
    }

    private static Sketch heap(int arity, int size) {
        return new Sketch(
                Shape.HEAP,
                "A heap",
                IntStream.range(0, size)
                        .mapToObj(node -> Place.node(arity, node, node * SECOND, new Entry(node, node * SECOND)))
                        .toList());
    }
}
