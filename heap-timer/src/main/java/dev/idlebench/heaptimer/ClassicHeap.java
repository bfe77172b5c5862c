package dev.idlebench.heaptimer;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A binary min-heap of deadlines. Evicts exactly on time; to track, touch, cancel or evict is O(log n). */
public final class ClassicHeap implements Evictor {
    // Invariant: no node is due before its parent, (index - 1) / 2, so the root is the next one due.
    // A heap cannot be searched, so every move is written to indexById.

    private final long start;
    final List<Node> heap;
    final Map<Integer, Integer> indexById;

    /**
     * The arguments of one {@link #track}.
     *
     * @param id the connection
     * @param lastReceiveTime the clock's reading at its last data: from the start up to the next call's {@code now}
     * @param timeout how many nanoseconds it may be silent
     */
    public record Timer(int id, long lastReceiveTime, long timeout) {
        /** Refuses what {@link #track} refuses, with an {@link IllegalArgumentException}. */
        public Timer {
            Evictor.checkTrack(id, timeout);
        }
    }

    /** Makes an empty heap. */
    public ClassicHeap(Settings settings) {
        this(settings, List.of());
    }

    /**
     * Builds a heap bottom-up in O(n), where tracking the timers one by one may cost O(n log n). They may come in any
     * order; of several with one id, the last counts.
     */
    public ClassicHeap(Settings settings, Iterable<Timer> timers) {
        start = settings.start();
        heap = new ArrayList<>(settings.expectedConnections());
        indexById = new HashMap<>(settings.expectedConnections());
        for (Timer timer : timers) {
            store(timer.id(), timer.lastReceiveTime(), timer.timeout());
        }
        // Floyd's method: half the nodes are leaves and stay, a quarter sink at most one level, an eighth two...
        for (int index = heap.size() / 2 - 1; index >= 0; index--) {
            siftDown(index);
        }
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        sift(store(id, now, timeout));
    }

    @Override
    public boolean touch(int id, long now) {
        Integer index = indexById.get(id);
        if (index == null) {
            return false;
        }
        heap.get(index).restart(now - start);
        siftDown(index);
        return true;
    }

    @Override
    public boolean cancel(int id) {
        Integer index = indexById.remove(id);
        if (index == null) {
            return false;
        }
        Node last = heap.remove(heap.size() - 1);
        if (last.id != id) {
            place(last, index);
            sift(index);
        }
        return true;
    }

    @Override
    public int poll(long now) {
        if (nanosUntilPoll(now) > 0) {
            return NONE;
        }
        int id = heap.get(0).id;
        cancel(id);
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return heap.isEmpty() ? Long.MAX_VALUE : Math.max(0, heap.get(0).deadline - (now - start));
    }

    @Override
    public int size() {
        return heap.size();
    }

    @Override
    public void clear() {
        heap.clear();
        indexById.clear();
    }

    /** Writes a timer over the id's node, or else at the end, and returns where. It may be out of order there. */
    private int store(int id, long now, long timeout) {
        Node node = new Node(id, timeout);
        node.restart(now - start);
        Integer index = indexById.putIfAbsent(id, heap.size());
        if (index == null) {
            heap.add(node);
            return heap.size() - 1;
        }
        heap.set(index, node);
        return index;
    }

    private void sift(int index) {
        if (!siftUp(index)) {
            siftDown(index);
        }
    }

    /** Returns whether the node moved. */
    private boolean siftUp(int from) {
        Node node = heap.get(from);
        int hole = from;
        while (hole > 0) {
            int parent = (hole - 1) / 2;
            if (!node.isDueBefore(heap.get(parent))) {
                break;
            }
            place(heap.get(parent), hole);
            hole = parent;
        }
        if (hole == from) {
            return false;
        }
        place(node, hole);
        return true;
    }

    private void siftDown(int from) {
        Node node = heap.get(from);
        int hole = from;
        while (hole < heap.size() / 2) {
            int child = earlierChild(hole);
            if (!heap.get(child).isDueBefore(node)) {
                break;
            }
            place(heap.get(child), hole);
            hole = child;
        }
        if (hole != from) {
            place(node, hole);
        }
    }

    private int earlierChild(int parent) {
        int left = 2 * parent + 1;
        int right = left + 1;
        return right < heap.size() && heap.get(right).isDueBefore(heap.get(left)) ? right : left;
    }

    private void place(Node node, int index) {
        heap.set(index, node);
        indexById.put(node.id, index);
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Place> nodes = new ArrayList<>();
        for (Node node : heap) {
            nodes.add(Place.node(2, nodes.size(), node.deadline, new Entry(node.id, node.deadline)));
        }
        return Optional.of(new Sketch(Shape.HEAP, "A binary heap, keyed by deadline", nodes));
    }

    /** One connection. Its deadline counts from the evictor's start, so it never wraps. */
    static final class Node {
        /** Boxed once, since each move uses it as a key. */
        final Integer id;

        final long timeout;
        long deadline;

        Node(int id, long timeout) {
            this.id = id;
            this.timeout = timeout;
        }

        /** The deadline stops at {@code Long.MAX_VALUE}, which the clock never reaches. */
        void restart(long elapsed) {
            deadline = elapsed + Math.min(timeout, Long.MAX_VALUE - elapsed);
        }

        boolean isDueBefore(Node other) {
            return deadline < other.deadline;
        }
    }
}
