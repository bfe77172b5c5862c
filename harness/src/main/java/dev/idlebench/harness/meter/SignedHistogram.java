package dev.idlebench.harness.meter;

import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** A histogram of eviction errors. HdrHistogram takes no negative values, so early and late are kept apart. */
public final class SignedHistogram {
    private static final int DIGITS = 3;

    private final Histogram negative = new Histogram(DIGITS);
    private final Histogram others = new Histogram(DIGITS);
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    public void record(long value) {
        (value < 0 ? negative : others).recordValue(Math.abs(value));
        min = Math.min(min, value);
        max = Math.max(max, value);
    }

    public long count() {
        return negativeCount() + others.getTotalCount();
    }

    public long negativeCount() {
        return negative.getTotalCount();
    }

    /** Percentiles 0 to 100, the first and last exact; none if nothing was recorded. */
    public List<Long> percentiles() {
        return count() == 0
                ? List.of()
                : IntStream.rangeClosed(0, 100).mapToObj(this::percentile).toList();
    }

    private long percentile(int percent) {
        if (percent == 0 || percent == 100) {
            return percent == 0 ? min : max;
        }
        long rank = (count() * percent + 99) / 100;
        long value = rank <= negativeCount()
                ? -valueAt(negative, negativeCount() - rank + 1)
                : valueAt(others, rank - negativeCount());
        return Math.max(min, Math.min(value, max));
    }

    private static long valueAt(Histogram histogram, long rank) {
        return histogram.getValueAtPercentile(100 * (rank - 0.5) / (double) histogram.getTotalCount());
    }
}
