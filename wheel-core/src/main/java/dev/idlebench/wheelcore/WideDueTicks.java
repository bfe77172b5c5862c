package dev.idlebench.wheelcore;

import dev.idlebench.spi.support.Deadlines;

/** Due ticks for any timeout, worked out from whole deadlines. */
record WideDueTicks(Deadlines deadlines, long tickNanos) implements DueTicks {
    @Override
    public DueTicks fitFor(long timeout) {
        return this;
    }

    @Override
    public int capacity() {
        return deadlines.capacity();
    }

    @Override
    public void grow(int capacity) {
        deadlines.grow(capacity);
    }

    @Override
    public boolean restart(int id, long now, long timeout) {
        return deadlines.restart(id, now, timeout);
    }

    @Override
    public boolean extend(int id, long now) {
        return deadlines.extend(id, now);
    }

    @Override
    public boolean remove(int id) {
        return deadlines.remove(id);
    }

    @Override
    public long of(int id) {
        return tickOf(deadlines.of(id));
    }

    @Override
    public void ofEach(int[] ids, int count, long[] dueTicks) {
        deadlines.ofEach(ids, count, dueTicks);
        for (int i = 0; i < count; i++) {
            dueTicks[i] = tickOf(dueTicks[i]);
        }
    }

    @Override
    public void drained(long nowTick) {}

    @Override
    public int size() {
        return deadlines.size();
    }

    @Override
    public void clear() {
        deadlines.clear();
    }

    private long tickOf(long deadline) {
        return (deadline + tickNanos - 1) / tickNanos;
    }
}
