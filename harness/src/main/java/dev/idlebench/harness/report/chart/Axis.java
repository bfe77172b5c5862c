package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Numbers;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A scale with its title, which names the unit, and the way to write its ticks.
 *
 * @param marked the values that get a tick on an x axis, in rising order; round ones if it is empty
 */
public record Axis(
        String title, Scale scale, double min, double max, Function<Double, String> label, List<Double> marked) {
    /** The room beyond the outermost values, as a share of the axis. */
    private static final double ROOM = 0.06;

    private static final double MARKED_ROOM = 0.15;
    private static final double LEAST_LOG_ROOM = 1.6;

    /** The least that a signed axis gives to either side of 0, as a share of what its values span. */
    private static final double LEAST_SIDE = 0.2;

    private Axis(String title, Scale scale, double min, double max) {
        this(title, scale, min, max, Axis::number, List.of());
    }

    /** A linear axis with just these ends. */
    public static Axis between(String title, double min, double max) {
        return new Axis(title, new Scale.Linear(), min, max);
    }

    /** A linear axis that holds 0 and the values. */
    public static Axis linear(String title, DoubleStream values) {
        DoubleSummaryStatistics range = withZero(values);
        double room = range.getMax() > range.getMin() ? ROOM * (range.getMax() - range.getMin()) : 1;
        return between(title, range.getMin() < 0 ? range.getMin() - room : 0, range.getMax() + room);
    }

    /** A log axis that holds the positive values. */
    public static Axis log(String title, DoubleStream values) {
        DoubleSummaryStatistics range =
                values.filter(v -> v > 0 && Double.isFinite(v)).summaryStatistics();
        double min = range.getCount() == 0 ? 1 : range.getMin();
        double max = range.getCount() == 0 ? 1 : range.getMax();
        double room = Math.max(LEAST_LOG_ROOM, Math.pow(max / min, ROOM));
        return new Axis(title, new Scale.Log(), min / room, max * room);
    }

    /**
     * A symmetric log axis that holds the values and some of both sides of 0, so that an empty side is seen to be
     * empty. It is logarithmic from the power of ten below half of {@code finest}, which is positive.
     */
    public static Axis signed(String title, double finest, DoubleStream values) {
        Scale.SymmetricLog scale = new Scale.SymmetricLog(Math.pow(10, Math.floor(Math.log10(finest / 2))));
        DoubleSummaryStatistics range = withZero(values.map(scale::place));
        double span = Math.max(1, range.getMax() - range.getMin());
        return new Axis(
                title,
                scale,
                scale.valueAt(Math.min(range.getMin() - ROOM * span, -LEAST_SIDE * span)),
                scale.valueAt(Math.max(range.getMax() + ROOM * span, LEAST_SIDE * span)));
    }

    /**
     * An axis with a tick at each of some distinct values, on the scale that keeps the closest two furthest apart. The
     * title is told if that is not linear.
     */
    public static Axis spreading(String title, List<Double> values) {
        double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
        if (sorted.length == 1) {
            double room = Math.max(1, Math.abs(sorted[0]));
            return between(title, sorted[0] - room, sorted[0] + room).markedAt(DoubleStream.of(sorted));
        }
        double least = DoubleStream.of(sorted)
                .map(Math::abs)
                .filter(size -> size > 0)
                .min()
                .orElseThrow();
        Axis linear = around(title, new Scale.Linear(), sorted);
        Axis log = sorted[0] > 0
                ? around(title + " (log scale)", new Scale.Log(), sorted)
                : around(title + " (symmetric log scale)", new Scale.SymmetricLog(least), sorted);
        return log.closest() > linear.closest() + 1e-9 ? log : linear;
    }

    private static Axis around(String title, Scale scale, double[] sorted) {
        double first = scale.place(sorted[0]);
        double last = scale.place(sorted[sorted.length - 1]);
        double room = MARKED_ROOM * (last - first);
        return new Axis(title, scale, scale.valueAt(first - room), scale.valueAt(last + room))
                .markedAt(DoubleStream.of(sorted));
    }

    private double closest() {
        return IntStream.range(1, marked.size())
                .mapToDouble(i -> position(marked.get(i)) - position(marked.get(i - 1)))
                .min()
                .orElseThrow();
    }

    /** A log axis of sizes, with ticks such as 10k. */
    public static Axis connections(DoubleStream sizes) {
        return log("connections (log scale)", sizes).labelled(size -> {
            int thousands = Math.min(2, Math.max(0, (int) Math.log10(size) / 3));
            return Numbers.brief(size / Math.pow(1000, thousands), 3)
                    + List.of("", "k", "M").get(thousands);
        });
    }

    public Axis labelled(Function<Double, String> other) {
        return new Axis(title, scale, min, max, other, marked);
    }

    private Axis markedAt(DoubleStream values) {
        return new Axis(
                title,
                scale,
                min,
                max,
                label,
                values.distinct().sorted().boxed().toList());
    }

    /** Where a value lies, from 0 to 1. What lies beyond is held at the end. */
    double position(double value) {
        return (scale.place(Math.max(min, Math.min(max, value))) - scale.place(min)) / length();
    }

    /** The finest round values that stay {@code spacing} apart, in positions. */
    List<Double> ticks(double spacing) {
        return scale.ticks(min, max, spacing * length())
                .filter(tick -> min <= tick && tick <= max)
                .boxed()
                .toList();
    }

    /** Every power of ten of a log scale, unless values are marked. They get a grid line even without a tick. */
    List<Double> decades() {
        return scale instanceof Scale.Linear || !marked.isEmpty() ? List.of() : ticks(0.9 / length());
    }

    private double length() {
        return scale.place(max) - scale.place(min);
    }

    private static DoubleSummaryStatistics withZero(DoubleStream values) {
        return DoubleStream.concat(DoubleStream.of(0), values).summaryStatistics();
    }

    private static String number(double value) {
        return Numbers.brief(value, 6).replace('-', '−');
    }
}
