package dev.idlebench.netty.bench;

import java.util.Locale;
import java.util.stream.IntStream;
import org.openjdk.jmh.util.ListStatistics;

/** The ratio of the means of paired samples, with Fieller's 95% interval. A bound that the data leave open is infinite. */
record Ratio(double value, double low, double high) {
    private static final double FARTHEST = 1e6;

    static Ratio of(double[] above, double[] below) {
        double value = new ListStatistics(above).getMean() / new ListStatistics(below).getMean();
        return new Ratio(value, bound(above, below, value, -FARTHEST), bound(above, below, value, FARTHEST));
    }

    private static double bound(double[] above, double[] below, double inside, double outside) {
        if (fits(above, below, outside)) {
            return outside * Double.POSITIVE_INFINITY;
        }
        for (int step = 0; step < 60; step++) {
            double middle = (inside + outside) / 2;
            if (fits(above, below, middle)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }

    /** A ratio is in the interval if the pairs' departures from it may have a mean of zero. */
    private static boolean fits(double[] above, double[] below, double ratio) {
        ListStatistics departures = new ListStatistics(IntStream.range(0, above.length)
                .mapToDouble(pair -> above[pair] - ratio * below[pair])
                .toArray());
        return Math.abs(departures.getMean()) <= departures.getMeanErrorAt(0.95);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f× (%.2f to %.2f)", value, low, high);
    }
}
