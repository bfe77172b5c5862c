package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Numbered stacks of slots. A stack is a chain of small chunks, so that it is read in sequence and never copied. Emptied
 * chunks are used again, as far as the entries that remain may need them.
 */
final class Buckets {
    private static final int CHUNK_SIZE = 64;
    private static final int SPARE_CHUNKS = 64;

    /** The first {@code size} of {@code slots} are entries. The chunks below it are full. */
    static final class Chunk {
        final int[] slots = new int[CHUNK_SIZE];
        int size;
        private @Nullable Chunk below;
    }

    private final @Nullable Chunk[] tops;
    private final BitSet occupied;
    private @Nullable Chunk spare;
    private int spareCount;
    private int usedCount;

    Buckets(int count) {
        tops = new Chunk[count];
        occupied = new BitSet(count);
    }

    /** Returns how far round from {@code bucket} the first entry is, or −1 if there is none. */
    int distanceToOccupied(int bucket) {
        int found = occupied.nextSetBit(bucket);
        if (found >= 0) {
            return found - bucket;
        }
        return occupied.isEmpty() ? -1 : tops.length - bucket + occupied.nextSetBit(0);
    }

    /** Allocates all that one {@link #push} can need. */
    void reserve() {
        if (spare == null) {
            spare = new Chunk();
            spareCount++;
        }
    }

    /** Call {@link #reserve} first. */
    void push(int bucket, int slot) {
        Chunk top = tops[bucket];
        if (top == null || top.size == CHUNK_SIZE) {
            top = addChunk(bucket);
        }
        top.slots[top.size++] = slot;
    }

    /** Returns the top chunk of a bucket that has entries. */
    Chunk top(int bucket) {
        return requireNonNull(tops[bucket]);
    }

    /** Removes the top entry of a bucket. */
    void pop(int bucket) {
        if (--top(bucket).size == 0) {
            dropChunk(bucket);
        }
    }

    private Chunk addChunk(int bucket) {
        Chunk chunk = takeSpare();
        chunk.below = tops[bucket];
        tops[bucket] = chunk;
        occupied.set(bucket);
        usedCount++;
        return chunk;
    }

    private void dropChunk(int bucket) {
        Chunk chunk = top(bucket);
        tops[bucket] = chunk.below;
        if (chunk.below == null) {
            occupied.clear(bucket);
        }
        usedCount--;
        chunk.below = spare;
        spare = chunk;
        spareCount++;
        while (spareCount > SPARE_CHUNKS + usedCount / 2) { // At most twice.
            takeSpare();
        }
    }

    private Chunk takeSpare() {
        Chunk chunk = requireNonNull(spare);
        spare = chunk.below;
        spareCount--;
        return chunk;
    }
}
