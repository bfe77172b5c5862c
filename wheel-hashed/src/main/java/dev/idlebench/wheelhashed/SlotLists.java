package dev.idlebench.wheelhashed;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Levels of 64 slots, each a circular doubly linked list of ids in one int array, with a bitmap for each level. An id
 * carries a stamp beside its links, so that one cache miss brings both.
 */
final class SlotLists {
    /** The slots in a level. Slot s of level n has the number 64 n + s. */
    static final int SLOTS = Long.SIZE;

    /** The stamp of an id that is in no slot. */
    static final long ABSENT = -1;

    // A node is the place of two links and a stamp: first come the slots' heads, then the ids.
    private static final int NEXT = 0;
    private static final int PREVIOUS = 1;
    private static final int STAMP_HIGH = 2;
    private static final int STAMP_LOW = 3;
    private static final int NODE_SIZE = 4;

    private final int heads;
    private final long[] occupied;
    private int[] nodes;
    private int capacity;

    SlotLists(int levels, int capacity) {
        this.capacity = capacity;
        heads = levels * SLOTS;
        occupied = new long[levels];
        nodes = new int[nodeOf(capacity)];
        clear();
    }

    int capacity() {
        return capacity;
    }

    /** Makes room for the ids below {@code capacity}, which is no less than before. */
    void grow(int capacity) {
        nodes = Arrays.copyOf(nodes, nodeOf(capacity));
        Arrays.fill(nodes, nodeOf(this.capacity), nodes.length, (int) ABSENT);
        this.capacity = capacity;
    }

    /** Returns the stamp of any int. */
    long stampOf(int id) {
        if (id < 0 || id >= capacity) {
            return ABSENT;
        }
        return (long) nodes[nodeOf(id) + STAMP_HIGH] << Integer.SIZE
                | Integer.toUnsignedLong(nodes[nodeOf(id) + STAMP_LOW]);
    }

    /** Returns a bit for each slot of the level that holds an id. */
    long occupied(int level) {
        return occupied[level];
    }

    boolean isEmpty(int slot) {
        return nodes[headOf(slot) + NEXT] == headOf(slot);
    }

    /** Returns the id that has been longest in a slot that is not empty. */
    int first(int slot) {
        return nodes[headOf(slot) + NEXT] / NODE_SIZE - heads;
    }

    /** Returns the ids of a slot, the oldest first. */
    IntStream idsIn(int slot) {
        return IntStream.iterate(nodes[headOf(slot) + NEXT], node -> node != headOf(slot), node -> nodes[node + NEXT])
                .map(node -> node / NODE_SIZE - heads);
    }

    /** Appends an id that is in no slot. */
    void add(int slot, int id, long stamp) {
        stamp(id, stamp);
        append(slot, nodeOf(id), nodeOf(id));
    }

    /** Takes an id out of the slot that holds it. */
    void remove(int id) {
        stamp(id, ABSENT);
        int previous = nodes[nodeOf(id) + PREVIOUS];
        int next = nodes[nodeOf(id) + NEXT];
        if (previous == next) { // Both are the head.
            empty(next / NODE_SIZE);
        } else {
            join(previous, next);
        }
    }

    /** Appends all the ids of a slot that is not empty to another, in O(1). */
    void moveAll(int from, int to) {
        append(to, nodes[headOf(from) + NEXT], nodes[headOf(from) + PREVIOUS]);
        empty(from);
    }

    void clear() {
        Arrays.fill(nodes, (int) ABSENT);
        for (int slot = 0; slot < heads; slot++) {
            empty(slot);
        }
    }

    private void stamp(int id, long stamp) {
        nodes[nodeOf(id) + STAMP_HIGH] = (int) (stamp >> Integer.SIZE);
        nodes[nodeOf(id) + STAMP_LOW] = (int) stamp;
    }

    private void append(int slot, int first, int last) {
        int head = headOf(slot);
        int tail = nodes[head + PREVIOUS];
        if (tail == head) {
            occupied[slot / SLOTS] |= 1L << slot;
        }
        join(tail, first);
        join(last, head);
    }

    private void empty(int slot) {
        join(headOf(slot), headOf(slot));
        occupied[slot / SLOTS] &= ~(1L << slot);
    }

    private void join(int node, int next) {
        nodes[node + NEXT] = next;
        nodes[next + PREVIOUS] = node;
    }

    private static int headOf(int slot) {
        return slot * NODE_SIZE;
    }

    private int nodeOf(int id) {
        return (heads + id) * NODE_SIZE;
    }
}
