package dev.idlebench.wheelcore;

import dev.idlebench.spi.support.Deadlines;

/** Which ids a wheel tracks, and the first tick at or after each one's deadline. It follows {@link Deadlines}. */
sealed interface DueTicks permits CompactDueTicks, WideDueTicks {
    /** Returns a table with the same content that can also hold this timeout: this one if it can. */
    DueTicks fitFor(long timeout);

    int capacity();

    void grow(int capacity);

    /** Tracks an id. Returns false if it is due no earlier than it last was, cancelled or not. */
    boolean restart(int id, long now, long timeout);

    boolean extend(int id, long now);

    boolean remove(int id);

    /** Returns the due tick, or 0, which is always past, if the id is not tracked. */
    long of(int id);

    /** Does {@link #of} for the first {@code count} ids, in a way that lets the cache misses overlap. */
    void ofEach(int[] ids, int count, long[] dueTicks);

    /** Learns that no tracked id is due at or before this tick. */
    void drained(long nowTick);

    int size();

    void clear();
}
