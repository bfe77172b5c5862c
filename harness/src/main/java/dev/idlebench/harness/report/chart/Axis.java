package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Numbers;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A scale with its title, which names the unit, and the way to write its ticks. */
public record Axis(String title, boolean logarithmic, double min, double max, Function<Double, String> label) {
    /** The room beyond the outermost values, as a share of the axis. */
    private static final double ROOM = 0.06;

    private static final double LEAST_LOG_ROOM = 1.6;

    /** A linear axis with just these ends. */
    public static Axis between(String title, double min, double max) {
        return new Axis(title, false, min, max, Axis::number);
    }

    /** A linear axis that holds 0 and the values. */
    public static Axis linear(String title, DoubleStream values) {
        DoubleSummaryStatistics range =
                DoubleStream.concat(DoubleStream.of(0), values).summaryStatistics();
        double room = range.getMax() > range.getMin() ? ROOM * (range.getMax() - range.getMin()) : 1;
        return new Axis(
                title, false, range.getMin() < 0 ? range.getMin() - room : 0, range.getMax() + room, Axis::number);
    }

    /** A log axis that holds the positive values. */
    public static Axis log(String title, DoubleStream values) {
        DoubleSummaryStatistics range =
                values.filter(v -> v > 0 && Double.isFinite(v)).summaryStatistics();
        double min = range.getCount() == 0 ? 1 : range.getMin();
        double max = range.getCount() == 0 ? 1 : range.getMax();
        double room = Math.max(LEAST_LOG_ROOM, Math.pow(max / min, ROOM));
        return new Axis(title, true, min / room, max * room, Axis::number);
    }

    public Axis labelled(Function<Double, String> other) {
        return new Axis(title, logarithmic, min, max, other);
    }

    /** Where a value lies, from 0 to 1. What lies beyond is held at the end. */
    double position(double value) {
        double held = Math.max(min, Math.min(max, value));
        return logarithmic ? Math.log(held / min) / Math.log(max / min) : (held - min) / (max - min);
    }

    /** The finest round values that stay {@code spacing} apart, in positions. */
    List<Double> ticks(double spacing) {
        return (logarithmic ? logTicks(spacing) : linearTicks(spacing))
                .filter(tick -> min <= tick && tick <= max)
                .boxed()
                .toList();
    }

    /** Every power of ten on a log axis. */
    DoubleStream decades() {
        return logarithmic ? powersOfTen(1) : DoubleStream.empty();
    }

    private DoubleStream linearTicks(double spacing) {
        double least = spacing * (max - min);
        double step = oneTwoFive(least, 10 * least)
                .filter(round -> round >= least)
                .min()
                .orElseThrow();
        return LongStream.rangeClosed((long) (min / step), (long) (max / step)).mapToDouble(i -> i * step);
    }

    private DoubleStream logTicks(double spacing) {
        double leastDecades = spacing * Math.log10(max / min);
        return leastDecades <= Math.log10(2) ? oneTwoFive(min, max) : powersOfTen((int) Math.ceil(leastDecades));
    }

    private DoubleStream powersOfTen(int step) {
        int first = (int) Math.ceil(Math.log10(min));
        return IntStream.iterate(first, power -> power <= Math.log10(max), power -> power + step)
                .mapToDouble(power -> Math.pow(10, power));
    }

    private static DoubleStream oneTwoFive(double from, double to) {
        return IntStream.rangeClosed((int) Math.floor(Math.log10(from)), (int) Math.floor(Math.log10(to)))
                .mapToDouble(power -> Math.pow(10, power))
                .flatMap(decade -> DoubleStream.of(decade, 2 * decade, 5 * decade));
    }

    private static String number(double value) {
        return Numbers.brief(value, 6).replace('-', '−');
    }
}
