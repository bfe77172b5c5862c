package dev.idlebench.wheelbucket;

import dev.idlebench.spi.Sketch;

/** One connection in the classic wheel. It lives for as long as some bucket refers to it. */
final class ClassicEntry {
    final int id;

    /** The timeout in ticks, rounded up: how many buckets ahead a touch puts its reference. */
    final long span;

    /** The tick of the newest reference. It tells an entry that must go round again from one that is due. */
    long dueTick;

    /** How many buckets hold this entry. */
    int references;

    boolean cancelled;

    /** Stands for the address that muduo hashes. Unlike an identity hash, it makes every run evict in one order. */
    private final int serial;

    ClassicEntry(int id, long span, int serial) {
        this.id = id;
        this.span = span;
        this.serial = serial;
    }

    @Override
    public int hashCode() {
        return serial;
    }

    Sketch.Entry sketch(long tick) {
        long due = Math.min(dueTick, Long.MAX_VALUE / tick) * tick;
        return new Sketch.Entry(id, cancelled ? Sketch.NO_TIME : due, references);
    }
}
