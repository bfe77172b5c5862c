package dev.idlebench.harness.report;

import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.compare.Cost;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A positive quantity with its 95% t-interval, taken on the log scale so that it stays positive.
 *
 * @param log the logarithm of the value
 * @param variance the squared standard error of {@code log}
 * @param freedom degrees of freedom; 0 if there is no interval, and then both its ends are the value
 */
public record Estimate(double log, double variance, double freedom) {
    /** The cost over its forks' means: iterations in one JVM are not independent. */
    public static Estimate of(Cost cost) {
        double[] logs = cost.nanosPerEvent().stream()
                .mapToDouble(fork ->
                        fork.stream().mapToDouble(nanos -> nanos).average().orElseThrow())
                .map(Math::log)
                .toArray();
        return new Estimate(StatUtils.mean(logs), StatUtils.variance(logs) / logs.length, logs.length - 1);
    }

    /** This divided by {@code other}, with Welch's interval. */
    public Estimate over(Estimate other) {
        double sum = variance + other.variance;
        if (!hasInterval() || !other.hasInterval() || sum == 0) {
            return new Estimate(log - other.log, 0, Math.min(freedom, other.freedom));
        }
        double welch = sum * sum / (variance * variance / freedom + other.variance * other.variance / other.freedom);
        return new Estimate(log - other.log, sum, welch);
    }

    public boolean hasInterval() {
        return freedom > 0;
    }

    public double value() {
        return Math.exp(log);
    }

    public double low() {
        return Math.exp(log - margin());
    }

    public double high() {
        return Math.exp(log + margin());
    }

    /** Whether the data cannot tell the two apart. */
    public boolean ties(Estimate other) {
        return !hasInterval() || !other.hasInterval() || (low() <= other.high() && other.low() <= high());
    }

    public String interval() {
        return hasInterval() ? Numbers.fixed(low()) + "–" + Numbers.fixed(high()) : "";
    }

    /** As a ratio: 2.41× (2.20–2.65). */
    public String times() {
        return Numbers.fixed(value()) + "×" + (hasInterval() ? " (" + interval() + ")" : "");
    }

    private double margin() {
        return hasInterval()
                ? new TDistribution(null, freedom).inverseCumulativeProbability(0.975) * Math.sqrt(variance)
                : 0;
    }
}
