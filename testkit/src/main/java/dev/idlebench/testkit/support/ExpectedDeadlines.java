package dev.idlebench.testkit.support;

import dev.idlebench.spi.Accuracy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The ids that an evictor should be tracking, and when each is due. Times count from the start. */
public final class ExpectedDeadlines {
    private final Map<Integer, Entry> byId = new HashMap<>();
    private final NavigableSet<Entry> byDeadline = new TreeSet<>(
            Comparator.comparing(Entry::deadline, Long::compareUnsigned).thenComparingInt(Entry::id));
    // Another order, where lateness grows with the timeout.
    private final NavigableSet<Entry> byLimit = new TreeSet<>(
            Comparator.comparing(Entry::limit, Long::compareUnsigned).thenComparingInt(Entry::id));
    private final Accuracy accuracy;

    /** An id, which may be evicted up to {@code late} after its deadline. */
    public record Entry(int id, long last, long timeout, long late) {
        /** Unsigned: it may pass {@code Long.MAX_VALUE}. */
        public long deadline() {
            return last + timeout;
        }

        /** Negative once past the deadline. */
        public long remaining(long elapsed) {
            return timeout - (elapsed - last);
        }

        /** The time until a drain must evict it. */
        public long untilOverdue(long elapsed) {
            return Nanos.saturatedSum(remaining(elapsed), late);
        }

        /** When a drain must evict it: unsigned, and stopping at the highest such number. */
        private long limit() {
            long sum = deadline() + late;
            return Long.compareUnsigned(sum, late) < 0 ? -1 : sum;
        }
    }

    public ExpectedDeadlines(Accuracy accuracy) {
        this.accuracy = accuracy;
    }

    public void put(int id, long elapsed, long timeout) {
        remove(id);
        Entry entry = new Entry(id, elapsed, timeout, accuracy.lateFor(timeout));
        byId.put(id, entry);
        byDeadline.add(entry);
        byLimit.add(entry);
    }

    public @Nullable Entry remove(int id) {
        Entry entry = byId.remove(id);
        if (entry != null) {
            byDeadline.remove(entry);
            byLimit.remove(entry);
        }
        return entry;
    }

    public @Nullable Entry earliest() {
        return byDeadline.isEmpty() ? null : byDeadline.first();
    }

    public @Nullable Entry firstOverdue() {
        return byLimit.isEmpty() ? null : byLimit.first();
    }

    public List<Integer> ids() {
        return byDeadline.stream().map(Entry::id).toList();
    }

    public int size() {
        return byId.size();
    }

    public void clear() {
        byId.clear();
        byDeadline.clear();
        byLimit.clear();
    }
}
