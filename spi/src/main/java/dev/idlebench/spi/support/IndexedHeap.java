package dev.idlebench.spi.support;

import java.util.Arrays;

/** A 4-ary min-heap of ids by key that knows where each id is. Siblings' keys share a cache line. */
public final class IndexedHeap {
    /** The children of a node. */
    public static final int ARITY = 4;

    private static final int ABSENT = -1;

    // Keys past the end are Long.MAX_VALUE, so that every family of siblings can be read whole.
    private long[] keys = {};
    private int[] ids = {};
    private int[] places = {};
    private int size;

    /** Makes an empty heap with room for the ids below {@code capacity}. */
    public IndexedHeap(int capacity) {
        grow(capacity);
    }

    /** Makes room for the ids below {@code capacity}, which is no less than before. */
    public void grow(int capacity) {
        int oldCapacity = ids.length;
        keys = Arrays.copyOf(keys, capacity + ARITY);
        ids = Arrays.copyOf(ids, capacity);
        places = Arrays.copyOf(places, capacity);
        Arrays.fill(keys, oldCapacity, keys.length, Long.MAX_VALUE);
        Arrays.fill(places, oldCapacity, capacity, ABSENT);
    }

    /** Returns whether the heap holds an id for which there is room. */
    public boolean contains(int id) {
        return places[id] != ABSENT;
    }

    /** Returns the least key, or {@code Long.MAX_VALUE} if the heap is empty. */
    public long minKey() {
        return keys[0];
    }

    /** Returns an id with the least key. The heap is not empty. */
    public int minId() {
        return ids[0];
    }

    /** Returns the number of ids. */
    public int size() {
        return size;
    }

    /** Returns the id at a place in the array, below {@link #size}. */
    public int idAt(int place) {
        return ids[place];
    }

    /** Returns the key at a place in the array, below {@link #size}. */
    public long keyAt(int place) {
        return keys[place];
    }

    /** Adds an id for which there is room, or changes its key. */
    public void put(int id, long key) {
        settle(contains(id) ? places[id] : size++, id, key);
    }

    /** Removes an id that the heap holds. */
    public void remove(int id) {
        int hole = places[id];
        places[id] = ABSENT;
        long lastKey = keys[--size];
        keys[size] = Long.MAX_VALUE;
        if (hole != size) {
            settle(hole, ids[size], lastKey);
        }
    }

    private void settle(int hole, int id, long key) {
        set(key < keys[hole] ? siftUp(hole, key) : siftDown(hole, key), id, key);
    }

    private int siftUp(int hole, long key) {
        while (hole > 0) {
            int parent = (hole - 1) / ARITY;
            if (keys[parent] <= key) {
                break;
            }
            set(hole, ids[parent], keys[parent]);
            hole = parent;
        }
        return hole;
    }

    private int siftDown(int hole, long key) {
        for (int first = ARITY * hole + 1; first < size; first = ARITY * hole + 1) {
            int child = lesser(lesser(first, first + 1), lesser(first + 2, first + 3));
            if (keys[child] >= key) {
                break;
            }
            set(hole, ids[child], keys[child]);
            hole = child;
        }
        return hole;
    }

    private int lesser(int left, int right) {
        return keys[right] < keys[left] ? right : left;
    }

    private void set(int place, int id, long key) {
        keys[place] = key;
        ids[place] = id;
        places[id] = place;
    }
}
