package dev.idlebench.netty;

import java.util.Arrays;

/** A binary heap of slots by time, and of equal times by slot. */
final class TimeHeap {
    private static final int LEAST_ROOM = 4;

    private long[] times = new long[LEAST_ROOM];
    private int[] slots = new int[LEAST_ROOM];
    private int size;
    private int peak;

    int size() {
        return size;
    }

    long firstTime() {
        return times[0];
    }

    int firstSlot() {
        return slots[0];
    }

    /** Also gives back room that a burst took, once it has gone unused since the last call. */
    void clear() {
        if (times.length / 4 > Math.max(peak, LEAST_ROOM)) {
            slots = new int[times.length / 4];
            times = new long[slots.length];
        }
        peak = 0;
        size = 0;
    }

    void add(long time, int slot) {
        if (size == times.length) {
            slots = Arrays.copyOf(slots, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
        }
        rise(size++, time, slot);
        peak = Math.max(peak, size);
    }

    void removeFirst() {
        int hole = 0;
        size--;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && precedes(times[child + 1], slots[child + 1], child)) {
                child++;
            }
            put(hole, times[child], slots[child]);
            hole = child;
        }
        rise(hole, times[size], slots[size]);
    }

    private void rise(int hole, long time, int slot) {
        while (hole > 0 && precedes(time, slot, (hole - 1) / 2)) {
            int parent = (hole - 1) / 2;
            put(hole, times[parent], slots[parent]);
            hole = parent;
        }
        put(hole, time, slot);
    }

    private boolean precedes(long time, int slot, int index) {
        return time < times[index] || (time == times[index] && slot < slots[index]);
    }

    private void put(int index, long time, int slot) {
        times[index] = time;
        slots[index] = slot;
    }
}
