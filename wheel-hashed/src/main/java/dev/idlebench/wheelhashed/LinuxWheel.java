package dev.idlebench.wheelhashed;

import static dev.idlebench.wheelhashed.SlotLists.ABSENT;
import static dev.idlebench.wheelhashed.SlotLists.SLOTS;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import dev.idlebench.spi.support.Capacity;
import dev.idlebench.spi.support.Deadlines;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A wheel that never cascades, after the design of the Linux kernel's timers. It has levels of 64 slots, each level
 * 2<sup>shift</sup> times as coarse as the last. It is never early, and late by less than the width of a slot.
 *
 * <ul>
 *   <li><b>Track</b> picks the finest level that reaches as far as the timeout, rounds the deadline up to a slot of
 *       that level, and links the id there.
 *   <li><b>Touch</b> moves the id only if its new deadline rounds to another slot. <b>Cancel</b> unlinks it.
 *   <li><b>Poll</b> takes an id from a slot whose time has come. All of them are due, so it reads no deadline.
 * </ul>
 */
final class LinuxWheel implements Evictor {
    // Invariant: the occupied slots of a level are among the 64 that follow filedAt, so each stands for one time. A
    // caller may track without polling, so before an id is filed, the slots whose time has come move to `expired`.
    // An id's stamp is the last time at which a touch leaves it in its slot, so such a touch is one comparison.

    /** The longest timeout of a level, in its slots. Rounding up may add one. */
    static final int REACH = SLOTS - 1;

    private final long start;
    private final long tick;
    private final long neverTick;
    private final long typicalTimeout;
    private final int shift;
    private final int levels;
    private final SlotLists slots;
    private final int expired;

    // Absent while every timeout is the typical one, which saves a cache miss on each move.
    private long @Nullable [] timeouts;
    private int size;

    // The latest filing. Under one timeout most ids go where the one before went, with no arithmetic.
    private long filedAt;
    private long filedTimeout;
    private long filedStaysUntil;
    private long filedTime;
    private int filedSlot;

    // No slot's time comes before nextTime, which is that of nextSlot unless it has since been emptied.
    private long nextTime = Long.MAX_VALUE;
    private int nextSlot;

    LinuxWheel(Settings settings, int shift) {
        this.shift = shift;
        start = settings.start();
        tick = settings.tick();
        neverTick = Deadlines.NEVER / tick + 1;
        typicalTimeout = settings.typicalTimeout();
        levels = levelFor(Long.MAX_VALUE) + 1;
        slots = new SlotLists(levels + 1, settings.expectedConnections());
        expired = levels * SLOTS;
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        if (id >= slots.capacity()) {
            grow(Capacity.toHold(id));
        }
        if (timeouts == null && timeout != typicalTimeout) {
            timeouts = new long[slots.capacity()];
            Arrays.fill(timeouts, typicalTimeout);
        }
        if (timeouts != null) {
            timeouts[id] = timeout;
        }
        cancel(id);
        size++;
        file(id, now - start, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        long staysUntil = slots.stampOf(id);
        if (staysUntil == ABSENT) {
            return false;
        }
        long elapsed = now - start;
        if (elapsed > staysUntil) {
            slots.remove(id);
            file(id, elapsed, timeouts == null ? typicalTimeout : timeouts[id]);
        }
        return true;
    }

    @Override
    public boolean cancel(int id) {
        if (slots.stampOf(id) == ABSENT) {
            return false;
        }
        slots.remove(id);
        size--;
        return true;
    }

    @Override
    public int poll(long now) {
        expire(now - start);
        if (slots.isEmpty(expired)) {
            return NONE;
        }
        int id = slots.first(expired);
        cancel(id);
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        if (size == 0) {
            return Long.MAX_VALUE;
        }
        if (!slots.isEmpty(expired)) {
            return 0;
        }
        if (slots.isEmpty(nextSlot)) {
            findNextSlot();
        }
        return Math.max(0, nextTime - (now - start));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        slots.clear();
        size = 0;
    }

    private void file(int id, long elapsed, long timeout) {
        if (timeout != filedTimeout || elapsed > filedStaysUntil) {
            chooseSlot(elapsed, timeout);
        }
        slots.add(filedSlot, id, filedStaysUntil);
        offer(filedSlot, filedTime);
    }

    private void chooseSlot(long elapsed, long timeout) {
        expire(elapsed);
        int level = levelFor(timeout);
        long deadline = Deadlines.after(elapsed, timeout);
        long count = countAfter(deadline - 1, level);
        filedAt = elapsed;
        filedTimeout = timeout;
        filedSlot = slotOf(count, level);
        filedTime = timeOf(count, level);
        filedStaysUntil = elapsed + (filedTime - deadline);
    }

    /** Oldest first, so that no id starves when drains are cut short. */
    private void expire(long elapsed) {
        while (nextTime <= elapsed) {
            if (!slots.isEmpty(nextSlot)) {
                slots.moveAll(nextSlot, expired);
            }
            findNextSlot();
        }
    }

    private void findNextSlot() {
        nextTime = Long.MAX_VALUE;
        for (int level = 0; level < levels; level++) {
            long occupied = slots.occupied(level);
            if (occupied != 0) {
                long first = countAfter(filedAt, level);
                long count = first + Long.numberOfTrailingZeros(Long.rotateRight(occupied, (int) first));
                offer(slotOf(count, level), timeOf(count, level));
            }
        }
    }

    private void offer(int slot, long time) {
        if (time < nextTime) {
            nextTime = time;
            nextSlot = slot;
        }
    }

    private int levelFor(long timeout) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros((timeout - 1) / (REACH * tick));
        return (bits + shift - 1) / shift;
    }

    /** Returns the first slot of a level that comes after this time, counted from the start and not round the ring. */
    private long countAfter(long elapsed, int level) {
        return ((elapsed / tick) >> (level * shift)) + 1;
    }

    private static int slotOf(long count, int level) {
        return level * SLOTS + (int) (count & (SLOTS - 1));
    }

    /** A time that no clock reaches is cut short, lest it overflow. */
    private long timeOf(long count, int level) {
        return Math.min(count << (level * shift), neverTick) * tick;
    }

    private void grow(int capacity) {
        if (timeouts != null) {
            timeouts = Arrays.copyOf(timeouts, capacity);
        }
        slots.grow(capacity);
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Place> places = IntStream.rangeClosed(0, expired)
                .filter(slot -> !slots.isEmpty(slot))
                .mapToObj(this::placeOf)
                .toList();
        String caption = "Levels of 64 slots, each level " + (1 << shift)
                + " times as coarse as the last; empty ones are not shown";
        return Optional.of(new Sketch(Shape.WHEEL, caption, places));
    }

    private Place placeOf(int slot) {
        List<Entry> entries = slots.idsIn(slot)
                .mapToObj(id -> new Entry(
                        id, Deadlines.after(slots.stampOf(id), timeouts == null ? typicalTimeout : timeouts[id])))
                .toList();
        if (slot == expired) {
            return new Place("the expired list", entries);
        }
        int level = slot / SLOTS;
        long first = countAfter(filedAt, level);
        long time = timeOf(first + Math.floorMod(slot - first, SLOTS), level);
        return new Place("level " + level + " slot " + slot % SLOTS, level, time, entries);
    }
}
