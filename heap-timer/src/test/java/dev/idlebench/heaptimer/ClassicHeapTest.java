package dev.idlebench.heaptimer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Script;
import dev.idlebench.testkit.Scripts;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class ClassicHeapTest extends EvictorContract {
    private static final Settings SETTINGS = new Settings(0, 1_000, 8_000, 0);

    @Override
    protected Strategy strategy() {
        return new ClassicHeapStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("heap-timer-classic");
        assertThat(strategy().family()).isEqualTo("heap-timer");
        assertThat(strategy().kind()).isEqualTo(Kind.CLASSIC);
        assertThat(strategy().description()).contains("min-heap").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(Accuracy.EXACT);
    }

    @Property(tries = 150)
    void parentsComeFirstAndTheMapFindsEveryNode(@ForAll(supplier = Scripts.class) Script script) {
        script.run(strategy(), ClassicHeap.class, ClassicHeapTest::assertOrderedAndIndexed);
    }

    @Example
    void aTouchSiftsAtOnce() {
        ClassicHeap timers = new ClassicHeap(SETTINGS);
        timers.track(0, 0, 10);
        timers.track(1, 1, 10);
        timers.track(2, 2, 10);

        timers.touch(0, 3);

        assertThat(timers.heap).extracting(node -> node.id).containsExactly(1, 0, 2);
    }

    @Example
    void equalDeadlinesMoveNothing() {
        ClassicHeap timers = new ClassicHeap(SETTINGS);
        for (int id = 0; id < 4; id++) {
            timers.track(id, 0, 10);
        }

        timers.touch(0, 0);

        assertThat(timers.heap).extracting(node -> node.id).containsExactly(0, 1, 2, 3);
    }

    @Example
    void theNodeThatFillsACancelledPlaceMayRise() {
        ClassicHeap timers = new ClassicHeap(SETTINGS);
        for (int id : new int[] {1, 10, 2, 11, 12, 3}) {
            timers.track(id, 0, id);
        }

        timers.cancel(11);

        assertThat(timers.heap).extracting(node -> node.id).containsExactly(1, 3, 2, 10, 12);
    }

    static void assertOrderedAndIndexed(ClassicHeap timers) {
        assertThat(timers.indexById).hasSameSizeAs(timers.heap);
        for (int index = 0; index < timers.size(); index++) {
            ClassicHeap.Node node = timers.heap.get(index);
            assertThat(timers.indexById.get(node.id)).isEqualTo(index);
            assertThat(node.deadline).isGreaterThanOrEqualTo(timers.heap.get((index - 1) / 2).deadline);
        }
    }
}
