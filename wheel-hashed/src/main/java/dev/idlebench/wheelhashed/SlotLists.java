package dev.idlebench.wheelhashed;

import java.util.Arrays;

/** Levels of 64 slots, each a circular doubly linked list of ids in one int array, with a bitmap for each level. */
final class SlotLists {
    /** The slots in a level. Slot s of level n has the number 64 n + s. */
    static final int SLOTS = Long.SIZE;

    // A node is the place of two links: first come the slots' heads, then the ids.
    private static final int NEXT = 0;
    private static final int PREVIOUS = 1;
    private static final int LINKS = 2;

    private final int heads;
    private final long[] occupied;
    private int[] links;

    SlotLists(int levels, int capacity) {
        heads = levels * SLOTS;
        occupied = new long[levels];
        links = new int[nodeOf(capacity)];
        clear();
    }

    /** Makes room for the ids below {@code capacity}. */
    void grow(int capacity) {
        links = Arrays.copyOf(links, nodeOf(capacity));
    }

    /** Returns a bit for each slot of the level that holds an id. */
    long occupied(int level) {
        return occupied[level];
    }

    boolean isEmpty(int slot) {
        return links[headOf(slot) + NEXT] == headOf(slot);
    }

    /** Returns the id that has been longest in a slot that is not empty. */
    int first(int slot) {
        return links[headOf(slot) + NEXT] / LINKS - heads;
    }

    /** Appends an id that is in no slot. */
    void add(int slot, int id) {
        append(slot, nodeOf(id), nodeOf(id));
    }

    /** Takes an id out of the slot that holds it. */
    void remove(int id) {
        int previous = links[nodeOf(id) + PREVIOUS];
        int next = links[nodeOf(id) + NEXT];
        if (previous == next) { // Both are the head.
            empty(next / LINKS);
        } else {
            join(previous, next);
        }
    }

    /** Appends all the ids of a slot that is not empty to another, in O(1). */
    void moveAll(int from, int to) {
        append(to, links[headOf(from) + NEXT], links[headOf(from) + PREVIOUS]);
        empty(from);
    }

    void clear() {
        for (int slot = 0; slot < heads; slot++) {
            empty(slot);
        }
    }

    private void append(int slot, int first, int last) {
        int head = headOf(slot);
        int tail = links[head + PREVIOUS];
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
        links[node + NEXT] = next;
        links[next + PREVIOUS] = node;
    }

    private static int headOf(int slot) {
        return slot * LINKS;
    }

    private int nodeOf(int id) {
        return (heads + id) * LINKS;
    }
}
