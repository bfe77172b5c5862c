package dev.idlebench.testkit.support;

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

    public record Entry(int id, long last, long timeout) {
        /** Unsigned: it may pass {@code Long.MAX_VALUE}. */
        public long deadline() {
            return last + timeout;
        }

        /** Negative once overdue. */
        public long remaining(long elapsed) {
            return timeout - (elapsed - last);
        }
    }

    public void put(int id, long elapsed, long timeout) {
        remove(id);
        Entry entry = new Entry(id, elapsed, timeout);
        byId.put(id, entry);
        byDeadline.add(entry);
    }

    public @Nullable Entry remove(int id) {
        Entry entry = byId.remove(id);
        if (entry != null) {
            byDeadline.remove(entry);
        }
        return entry;
    }

    public @Nullable Entry earliest() {
        return byDeadline.isEmpty() ? null : byDeadline.first();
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
    }
}
