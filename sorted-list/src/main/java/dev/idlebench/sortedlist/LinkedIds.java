package dev.idlebench.sortedlist;

import static dev.idlebench.spi.Evictor.NONE;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbered doubly linked lists of ids, each id in at most one. An id's fields lie together, for one cache miss. */
final class LinkedIds {
    private static final int LIST = 0;
    private static final int PREVIOUS = 1;
    private static final int NEXT = 2;
    private static final int FIELDS = 3;

    private int[] nodes = {};
    private int[] heads = {};
    private int[] tails = {};
    private int idCapacity;

    LinkedIds(int idCapacity) {
        growIds(idCapacity);
    }

    void growIds(int capacity) {
        nodes = grown(nodes, capacity * FIELDS);
        idCapacity = capacity;
    }

    void growLists(int capacity) {
        heads = grown(heads, capacity);
        tails = grown(tails, capacity);
    }

    int listCapacity() {
        return heads.length;
    }

    /** The list that holds {@code id}, which may be any int, or {@code NONE}. */
    int listOf(int id) {
        return id >= 0 && id < idCapacity ? nodes[id * FIELDS + LIST] : NONE;
    }

    /** The first id of a list, or {@code NONE}. */
    int head(int list) {
        return heads[list];
    }

    /** The ids of a list, from head to tail. */
    IntStream idsIn(int list) {
        return IntStream.iterate(heads[list], id -> id != NONE, id -> nodes[id * FIELDS + NEXT]);
    }

    void append(int list, int id) {
        int tail = tails[list];
        nodes[id * FIELDS + LIST] = list;
        nodes[id * FIELDS + PREVIOUS] = tail;
        nodes[id * FIELDS + NEXT] = NONE;
        setNext(list, tail, id);
        tails[list] = id;
    }

    void unlink(int list, int id) {
        int previous = nodes[id * FIELDS + PREVIOUS];
        int next = nodes[id * FIELDS + NEXT];
        nodes[id * FIELDS + LIST] = NONE;
        setNext(list, previous, next);
        if (next == NONE) {
            tails[list] = previous;
        } else {
            nodes[next * FIELDS + PREVIOUS] = previous;
        }
    }

    private void setNext(int list, int id, int next) {
        if (id == NONE) {
            heads[list] = next;
        } else {
            nodes[id * FIELDS + NEXT] = next;
        }
    }

    /** A longer copy, padded with {@code NONE}. */
    private static int[] grown(int[] array, int length) {
        int[] copy = Arrays.copyOf(array, length);
        Arrays.fill(copy, array.length, length, NONE);
        return copy;
    }
}
