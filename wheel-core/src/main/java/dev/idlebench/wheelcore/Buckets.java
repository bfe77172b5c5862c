package dev.idlebench.wheelcore;

import dev.idlebench.spi.support.IdSet;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbered stacks of ids, each id in at most one. A stack is a chain of small chunks from one pool, so that reading it
 * is sequential, unlike a linked list, and filling it never allocates, unlike a growing vector.
 */
public final class Buckets {
    /** The most ids in a chunk. */
    static final int LARGEST_CHUNK = 256;

    private static final int USUAL_CHUNK = 32;
    private static final int SMALLEST_CHUNK = 8;

    private final int chunkSize;
    private final int chunkBits;

    // A "top" is the place in `ids` after a stack's last entry, or 0 for an empty stack. Chunks below it are full.
    private final int[] tops;
    private final IdSet occupied;
    private int[] ids = {};
    // For a chunk in use, the top of the rest of its stack; for a free one, the next free chunk.
    private int[] below = {};
    private int[] owners = {};
    private int firstFree;
    private int capacity;
    // Where each id sits. Upkeep costs a cache miss on each push, so it is absent until the first removal.
    private int @Nullable [] places;

    /** Makes {@code count} empty buckets with room for the ids below {@code capacity}. */
    public Buckets(int count, int capacity) {
        chunkSize = chunkSizeFor(count, capacity);
        chunkBits = Integer.numberOfTrailingZeros(chunkSize);
        tops = new int[count];
        occupied = new IdSet(count);
        grow(capacity);
    }

    /** Makes room for the ids below {@code capacity}, which is no less than before. */
    public void grow(int capacity) {
        this.capacity = capacity;
        int oldChunks = below.length;
        // Enough even when every bucket has a chunk that is nearly empty.
        int chunks = capacity / chunkSize + Math.min(tops.length, capacity);
        ids = Arrays.copyOf(ids, chunks * chunkSize);
        below = Arrays.copyOf(below, chunks);
        owners = Arrays.copyOf(owners, chunks);
        for (int chunk = oldChunks; chunk < chunks; chunk++) {
            below[chunk] = chunk + 1; // The free list ends at the first chunk that does not exist yet.
        }
        if (places != null) {
            places = Arrays.copyOf(places, capacity);
        }
    }

    /** Returns whether the bucket holds no id. */
    public boolean isEmpty(int bucket) {
        return tops[bucket] == 0;
    }

    /** Returns the first bucket at or after {@code from} that holds an id, or −1. */
    public int nextOccupied(int from) {
        return occupied.next(from);
    }

    /** Adds an id that is in no bucket. */
    public void push(int bucket, int id) {
        int place = tops[bucket];
        if (startsChunk(place)) {
            place = addChunk(bucket);
        }
        ids[place] = id;
        tops[bucket] = place + 1;
        if (places != null) {
            places[id] = place;
        }
    }

    /** Removes and returns an id of a bucket that is not empty. */
    public int pop(int bucket) {
        int place = --tops[bucket];
        if (startsChunk(place)) {
            dropChunk(bucket, chunkOf(place));
        }
        return ids[place];
    }

    /** Moves ids from a bucket into {@code batch}, which has room for at least 256, and returns how many. */
    public int popInto(int bucket, int[] batch) {
        int count = 0;
        while (!isEmpty(bucket) && count + chunkSize <= batch.length) {
            int chunk = chunkOf(tops[bucket] - 1);
            System.arraycopy(ids, chunk * chunkSize, batch, count, chunkSize);
            count += tops[bucket] - chunk * chunkSize;
            dropChunk(bucket, chunk);
        }
        return count;
    }

    /** Takes an id out of the bucket that holds it. */
    public void remove(int id) {
        if (places == null) {
            places = findPlaces();
        }
        int hole = places[id];
        int filler = pop(owners[chunkOf(hole)]);
        ids[hole] = filler;
        places[filler] = hole;
    }

    /** Returns the ids of a bucket, from the top of its stack down. */
    IntStream idsIn(int bucket) {
        return IntStream.iterate(
                        tops[bucket], top -> top != 0, top -> startsChunk(top - 1) ? below[chunkOf(top - 1)] : top - 1)
                .map(top -> ids[top - 1]);
    }

    /** A power of two. Each chunk costs a cache miss to reach, and each bucket may leave one nearly empty. */
    private static int chunkSizeFor(int count, int capacity) {
        if (capacity > 0 && capacity / count < SMALLEST_CHUNK) {
            return SMALLEST_CHUNK;
        }
        return Math.max(USUAL_CHUNK, Math.min(Integer.highestOneBit(capacity / count / 2), LARGEST_CHUNK));
    }

    private int chunkOf(int place) {
        return place >> chunkBits;
    }

    private boolean startsChunk(int place) {
        return (place & (chunkSize - 1)) == 0;
    }

    private int addChunk(int bucket) {
        int chunk = firstFree;
        firstFree = below[chunk];
        below[chunk] = tops[bucket];
        owners[chunk] = bucket;
        occupied.add(bucket);
        return chunk * chunkSize;
    }

    private void dropChunk(int bucket, int chunk) {
        tops[bucket] = below[chunk];
        below[chunk] = firstFree;
        firstFree = chunk;
        if (isEmpty(bucket)) {
            occupied.remove(bucket);
        }
    }

    private int[] findPlaces() {
        int[] found = new int[capacity];
        for (int top : tops) {
            while (top != 0) {
                int place = top - 1;
                found[ids[place]] = place;
                top = startsChunk(place) ? below[chunkOf(place)] : place;
            }
        }
        return found;
    }
}
