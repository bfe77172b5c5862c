package dev.idlebench.spi;

/**
 * How far from its deadline a connection may be evicted.
 *
 * @param early the most nanoseconds before the deadline
 * @param late the most nanoseconds after it, for a caller who polls on time
 * @param lateShare a share of the connection's own timeout that is allowed on top of {@code late}: 0.125 is an eighth
 */
public record Accuracy(long early, long late, double lateShare) {
    /** Neither early nor late. */
    public static final Accuracy EXACT = new Accuracy(0, 0);

    /** Refuses a negative bound, or a share that is not finite, with an {@link IllegalArgumentException}. */
    public Accuracy {
        if (early < 0 || late < 0) {
            throw new IllegalArgumentException("bounds must not be negative: early " + early + ", late " + late);
        }
        if (!(lateShare >= 0 && Double.isFinite(lateShare))) {
            throw new IllegalArgumentException("lateShare must be finite and not negative: " + lateShare);
        }
    }

    /** Bounds that are the same for every timeout. */
    public Accuracy(long early, long late) {
        this(early, late, 0);
    }

    /** Returns the most nanoseconds that a connection with this timeout may be late, up to {@code Long.MAX_VALUE}. */
    public long lateFor(long timeout) {
        return late + Math.min((long) Math.ceil(lateShare * (double) timeout), Long.MAX_VALUE - late);
    }
}
