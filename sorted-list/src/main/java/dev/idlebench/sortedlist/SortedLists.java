package dev.idlebench.sortedlist;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import dev.idlebench.spi.support.Capacity;
import dev.idlebench.spi.support.Deadlines;
import dev.idlebench.spi.support.IndexedHeap;
import dev.idlebench.spi.support.SketchText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An exact evictor with one list for each distinct timeout. A touch moves the id to the tail of its list. */
final class SortedLists implements Evictor {
    // Under one timeout the order of last receive times is the order of deadlines, so only heads can be next.
    // Invariant: each list in use is in the heap, with a key at or before the deadline of its head. Heads only ever get
    // later, so only a poll has to look at the heap.

    private static final int SIFTS_PER_POLL = 32;

    private final long start;
    private final LinkedIds lists;
    final TimeoutTable timeouts = new TimeoutTable();
    private final IndexedHeap heads = new IndexedHeap(0);
    private long[] lastReceiveTimes;
    private int size;

    SortedLists(Settings settings) {
        start = settings.start();
        lists = new LinkedIds(settings.expectedConnections());
        lastReceiveTimes = new long[settings.expectedConnections()];
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        if (id >= lastReceiveTimes.length) {
            lastReceiveTimes = Arrays.copyOf(lastReceiveTimes, Capacity.toHold(id));
            lists.growIds(lastReceiveTimes.length);
        }
        cancel(id);
        int list = timeouts.listOf(timeout);
        lists.append(list == NONE ? openList(timeout, now) : list, id);
        lastReceiveTimes[id] = now;
        size++;
    }

    @Override
    public boolean touch(int id, long now) {
        int list = lists.listOf(id);
        if (list == NONE) {
            return false;
        }
        lists.unlink(list, id);
        lists.append(list, id);
        lastReceiveTimes[id] = now;
        return true;
    }

    @Override
    public boolean cancel(int id) {
        int list = lists.listOf(id);
        if (list == NONE) {
            return false;
        }
        lists.unlink(list, id);
        size--;
        if (lists.head(list) == NONE) {
            heads.remove(list);
            timeouts.remove(list);
        }
        return true;
    }

    @Override
    public int poll(long now) {
        long elapsed = now - start;
        for (int sifts = 0; sifts < SIFTS_PER_POLL; sifts++) {
            if (heads.minKey() > elapsed) {
                return NONE;
            }
            int list = heads.minId();
            int id = lists.head(list);
            long deadline = Deadlines.after(lastReceiveTimes[id] - start, timeouts.timeoutOf(list));
            heads.put(list, deadline); // Also when it is due, or a list with a backlog would stay on top for ever.
            if (deadline <= elapsed) {
                cancel(id);
                return id;
            }
        }
        return AGAIN;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size == 0 ? Long.MAX_VALUE : Math.max(0, heads.minKey() - (now - start));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        while (size > 0) {
            cancel(lists.head(heads.minId()));
        }
    }

    private int openList(long timeout, long now) {
        int list = timeouts.add(timeout);
        if (list >= lists.listCapacity()) {
            lists.growLists(Capacity.toHold(list));
            heads.grow(lists.listCapacity());
        }
        heads.put(list, Deadlines.after(now - start, timeout));
        return list;
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Place> places = new ArrayList<>();
        for (int node = 0; node < heads.size(); node++) {
            long timeout = timeouts.timeoutOf(heads.idAt(node));
            List<Entry> entries = lists.idsIn(heads.idAt(node))
                    .mapToObj(id -> new Entry(id, Deadlines.after(lastReceiveTimes[id] - start, timeout)))
                    .toList();
            places.add(new Place("the " + SketchText.seconds(timeout) + " list", 0, heads.keyAt(node), entries));
        }
        return Optional.of(
                new Sketch(Shape.LIST, "A linked list for each timeout, in the order of the last data", places));
    }
}
