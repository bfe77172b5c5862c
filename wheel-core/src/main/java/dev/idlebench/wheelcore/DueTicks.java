package dev.idlebench.wheelcore;

import dev.idlebench.spi.support.Deadlines;

/**
 * Which ids a wheel tracks, and the first tick at or after each one's deadline. It follows {@link Deadlines}, and
 * {@link Table#create} makes one.
 */
public sealed interface DueTicks permits CompactDueTicks, WideDueTicks {
    /** Returns a table with the same content that can also hold this timeout: this one if it can. */
    DueTicks fitFor(long timeout);

    /** Returns the number of ids for which there is room. */
    int capacity();

    /** Makes room for the ids below {@code capacity}, which is no less than before. */
    void grow(int capacity);

    /** Tracks an id. Returns false if it is due no earlier than it last was, cancelled or not. */
    boolean restart(int id, long now, long timeout);

    /** Records a touch. Returns false if {@code id}, which may be any int, is not tracked. */
    boolean extend(int id, long now);

    /** Stops tracking. Returns false if {@code id}, which may be any int, is not tracked. */
    boolean remove(int id);

    /** Returns the due tick, or 0, which is always past, if the id is not tracked. */
    long of(int id);

    /** Does {@link #of} for the first {@code count} ids, in a way that lets the cache misses overlap. */
    void ofEach(int[] ids, int count, long[] dueTicks);

    /** Learns that no tracked id is due at or before this tick. */
    void drained(long nowTick);

    /** Returns the number of tracked ids. */
    int size();

    /** Stops tracking every id. */
    void clear();
}
