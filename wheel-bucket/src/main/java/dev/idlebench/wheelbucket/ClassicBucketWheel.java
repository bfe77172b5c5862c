package dev.idlebench.wheelbucket;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import dev.idlebench.spi.support.SketchText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Evicts within one tick of the deadline, on either side: with 8 buckets of 1 s, after 7 to 8 s of silence. */
final class ClassicBucketWheel implements Evictor {
    // muduo's idle wheel. Data adds a reference to the newest bucket, and nothing is ever moved.
    // Each tick drops the oldest bucket, and a connection is idle when its last reference has gone.
    // Invariant: an entry's count is the number of buckets that hold it; a tracked entry in none is in `unreferenced`.

    private static final int MAX_BUCKETS = 1 << 15;
    private static final int MOST_BUCKETS_SKETCHED_WHOLE = 20;

    private final long start;
    private final long tick;
    final ClassicRing ring;

    /** Entries whose count reached 0. Until poll hands one out, a touch or a cancel still overrules that. */
    private final Queue<ClassicEntry> unreferenced = new ArrayDeque<>();

    /** Stands for the weak pointer from each connection to its entry. */
    private @Nullable ClassicEntry[] entries;

    private long currentTick;
    private int size;
    private int cancelledInRing;
    private int nextSerial;

    ClassicBucketWheel(Settings settings) {
        start = settings.start();
        tick = settings.tick();
        ring = new ClassicRing((int) Math.min(spanOf(settings.typicalTimeout()), MAX_BUCKETS));
        entries = new ClassicEntry[settings.expectedConnections()];
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        cancel(id); // a fresh entry, or old references would outlast a shorter timeout
        if (id >= entries.length) {
            entries = Arrays.copyOf(entries, Math.min(2 * id + 1, ID_LIMIT));
        }
        entries[id] = new ClassicEntry(id, spanOf(timeout), nextSerial++);
        size++;
        touch(id, now);
    }

    @Override
    public boolean touch(int id, long now) {
        ClassicEntry entry = find(id);
        if (entry == null) {
            return false;
        }
        currentTick = (now - start) / tick;
        entry.dueTick = currentTick + entry.span;
        refer(entry);
        return true;
    }

    @Override
    public boolean cancel(int id) {
        ClassicEntry entry = find(id);
        if (entry == null) {
            return false;
        }
        entries[id] = null;
        size--;
        entry.cancelled = true;
        if (entry.references > 0) {
            cancelledInRing++;
        }
        // muduo lets closed connections wait out their timeout, which under churn takes unbounded memory.
        if (cancelledInRing > size) {
            ring.removeCancelled();
            cancelledInRing = 0;
        }
        return true;
    }

    @Override
    public int poll(long now) {
        currentTick = (now - start) / tick;
        while (!unreferenced.isEmpty() || ring.nextDrop() <= currentTick) {
            ClassicEntry entry = unreferenced.poll();
            if (entry == null) {
                ring.dropOldest(currentTick).forEach(this::release);
            } else if (entry.references == 0 && !entry.cancelled) {
                cancel(entry.id);
                return entry.id;
            }
        }
        return NONE;
    }

    @Override
    public long nanosUntilPoll(long now) {
        if (size == 0) {
            return Long.MAX_VALUE;
        }
        return unreferenced.isEmpty() ? Math.max(0, ring.nextDrop() * tick - (now - start)) : 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        for (int id = 0; size > 0; id++) {
            cancel(id);
        }
        unreferenced.clear();
    }

    @Nullable
    ClassicEntry find(int id) {
        return id >= 0 && id < entries.length ? entries[id] : null;
    }

    private void refer(ClassicEntry entry) {
        if (ring.add(entry, currentTick)) {
            entry.references++;
        }
    }

    private void release(ClassicEntry entry) {
        if (--entry.references > 0) {
            return;
        }
        if (entry.cancelled) {
            cancelledInRing--;
        } else if (entry.dueTick > currentTick) {
            refer(entry); // its timeout is longer than the ring, or it spoke while this drop was overdue
        } else {
            unreferenced.add(entry);
        }
    }

    private long spanOf(long timeout) {
        return (timeout - 1) / tick + 1;
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Place> places = new ArrayList<>();
        for (int slot = 0; slot < ring.length(); slot++) {
            if (!ring.bucketAt(slot).isEmpty()) {
                places.add(new Place("bucket " + slot, 0, ring.dropOf(slot) * tick, entriesOf(ring.bucketAt(slot))));
            } else if (ring.length() <= MOST_BUCKETS_SKETCHED_WHOLE) {
                places.add(new Place("bucket " + slot, List.of()));
            }
        }
        if (!unreferenced.isEmpty()) {
            places.add(new Place("the queue to evict", entriesOf(unreferenced)));
        }
        return Optional.of(new Sketch(Shape.WHEEL, caption(), places));
    }

    private String caption() {
        if (ring.length() == 1) {
            return "A ring of 1 bucket; each tick empties it";
        }
        return "A ring of " + ring.length() + " buckets; each tick empties the next"
                + (ring.length() > MOST_BUCKETS_SKETCHED_WHOLE ? "; empty ones are not shown" : "");
    }

    /** Draws the ring, a bucket to a line, with each entry's reference count. */
    @Override
    public String toString() {
        return SketchText.draw(sketch().orElseThrow());
    }

    private List<Entry> entriesOf(Collection<ClassicEntry> bucket) {
        return bucket.stream()
                .map(entry -> entry.sketch(tick))
                .sorted(Comparator.comparingInt(Entry::id))
                .toList();
    }
}
