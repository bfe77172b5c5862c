package dev.idlebench.harness.ops.child;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.results.ops.Operation;
import dev.idlebench.heaptimer.ClassicHeap;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills the classic heap, at once or one by one. The SPI has no call for the first, so this names the class. */
final class HeapFill implements Pass {
    private final boolean atOnce;
    private final List<ClassicHeap.Timer> timers;
    private @Nullable Evictor heap;

    HeapFill(Operation operation, int[] shuffled) {
        atOnce = operation == Operation.BUILD || operation == Operation.BUILD_WORST;
        boolean worst = operation == Operation.BUILD_WORST || operation == Operation.INSERT_WORST;
        timers = IntStream.range(0, shuffled.length)
                .mapToObj(id -> new ClassicHeap.Timer(id, 0, EvictorPass.TIMEOUT - (worst ? id : shuffled[id])))
                .toList();
    }

    @Override
    public void prepare() {
        heap = null;
    }

    @Override
    public void run() {
        Settings settings = Trial.settings(timers.size());
        heap = atOnce ? new ClassicHeap(settings, timers) : oneByOne(new ClassicHeap(settings));
        if (heap.size() != timers.size()) {
            throw new ForeignCode.Foul("kept " + heap.size() + " of " + timers.size() + " timers");
        }
    }

    private Evictor oneByOne(Evictor empty) {
        for (ClassicHeap.Timer timer : timers) {
            empty.track(timer.id(), timer.lastReceiveTime(), timer.timeout());
        }
        return empty;
    }
}
