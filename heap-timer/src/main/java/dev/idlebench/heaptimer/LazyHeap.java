package dev.idlebench.heaptimer;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import dev.idlebench.spi.support.IndexedHeap;
import dev.idlebench.spi.support.LazyEvictor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An exact evictor on an indexed heap. A touch is one store; an id is sifted only when it reaches the top. */
final class LazyHeap extends LazyEvictor {
    // Invariant: a tracked id's key is at or before its deadline.

    // A sift misses the cache on every level, so a poll stops long before the 1,024 entries that it may examine.
    private static final int SIFTS_PER_POLL = 32;

    private final IndexedHeap heap;
    // Stale keys this far ahead are refreshed in the same drain, or each would wake the caller for nothing.
    private final long lookAhead;

    LazyHeap(Settings settings) {
        super(settings);
        heap = new IndexedHeap(settings.expectedConnections());
        lookAhead = Math.min(settings.tick(), settings.typicalTimeout() / 16);
    }

    @Override
    protected void grow(int capacity) {
        heap.grow(capacity);
    }

    @Override
    protected void file(int id, long elapsed, long deadline, boolean earlier) {
        if (earlier || !heap.contains(id)) {
            heap.put(id, deadline);
        }
    }

    @Override
    protected long nextVisit() {
        return heap.minKey();
    }

    @Override
    public int poll(long now) {
        long elapsed = deadlines.elapsed(now);
        for (int sifts = 0; sifts < SIFTS_PER_POLL; sifts++) {
            if (heap.minKey() > elapsed + lookAhead) {
                return NONE;
            }
            int id = heap.minId();
            long deadline = deadlines.of(id);
            if (deadline <= elapsed) {
                heap.remove(id);
                if (deadlines.remove(id)) {
                    return id;
                }
            } else if (deadline == heap.minKey()) {
                return NONE;
            } else {
                heap.put(id, deadline);
            }
        }
        return AGAIN;
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Place> nodes = new ArrayList<>();
        for (int node = 0; node < heap.size(); node++) {
            long deadline = deadlines.of(heap.idAt(node));
            Entry entry = new Entry(heap.idAt(node), deadline == 0 ? Sketch.NO_TIME : deadline);
            nodes.add(Place.node(IndexedHeap.ARITY, node, heap.keyAt(node), entry));
        }
        return Optional.of(new Sketch(Shape.HEAP, "A 4-ary heap, whose keys may lag behind the deadlines", nodes));
    }
}
