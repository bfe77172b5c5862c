package dev.idlebench.testkit.support;

import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.integers;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Arbitraries.longs;
import static net.jqwik.api.Arbitraries.oneOf;
import static net.jqwik.api.Combinators.combine;

import dev.idlebench.spi.Settings;
import dev.idlebench.testkit.support.RelativeTime.Unit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Generates settings and lengths of time, crowded about the edges where timers go wrong. */
public final class Generators {
    /** For a parameter marked {@code @ForAll(supplier = AnySettings.class)}. */
    public static final class AnySettings implements ArbitrarySupplier<Settings> {
        @Override
        public Arbitrary<Settings> get() {
            return settings().withoutEdgeCases();
        }
    }

    private Generators() {}

    public static Arbitrary<Settings> settings() {
        Arbitrary<RelativeTime> typical = frequencyOf(
                Tuple.of(16, spans(Arbitraries.of(8L, 1L, 2L, 7L, 10L, 64L, 80L, 450L), Unit.TICKS)),
                Tuple.of(3, spans(between(1, 100), Unit.SEVENTHS_OF_A_TICK)),
                Tuple.of(1, spans(Arbitraries.of(1L, Long.MAX_VALUE), Unit.NANOS)));
        return settings(typical);
    }

    public static Arbitrary<Settings> settings(Arbitrary<RelativeTime> typicalTimeouts) {
        Arbitrary<Long> ticks = oneOf(
                Arbitraries.of(
                        1_000_000L, Settings.MIN_TICK, 1_001L, 1L << 20, 100_000_000L, 999_999_937L, Settings.MAX_TICK),
                longs().between(Settings.MIN_TICK, Settings.MAX_TICK));
        // From 0 the clock turns positive, from MAX_VALUE it wraps: each within a few ticks or at once.
        Arbitrary<Long> landmarks = oneOf(Arbitraries.of(0L, Long.MAX_VALUE, Long.MIN_VALUE), longs());
        return combine(
                        landmarks,
                        Arbitraries.of(0, 1, 5, 40),
                        ticks,
                        typicalTimeouts,
                        Arbitraries.of(0, 1, 5, 64, 1_000))
                .as((landmark, ticksBefore, tick, typical, expected) -> new Settings(
                        landmark - ticksBefore * tick, tick, typical.nanos(new Settings(0, tick, 1, 0)), expected));
    }

    /** Up to a few dozen ticks. */
    public static Arbitrary<RelativeTime> brief() {
        return oneOf(spans(between(0, 12), Unit.TICKS), spans(between(0, 200), Unit.SEVENTHS_OF_A_TICK));
    }

    /** Whole turns of a ring, and the level boundaries of a hierarchical wheel. */
    public static Arbitrary<RelativeTime> turns() {
        return oneOf(
                spans(between(1, 4), Unit.TYPICAL_TIMEOUTS),
                spans(between(1, 5_000), Unit.TICKS),
                spans(
                        combine(powersOfTwo(24), Arbitraries.of(0, -1, 1)).as((power, step) -> power + step),
                        Unit.TICKS));
    }

    /** From 1 ns to {@code Long.MAX_VALUE}. */
    public static Arbitrary<RelativeTime> extreme() {
        return spans(
                oneOf(powersOfTwo(62), Arbitraries.of(1L, Nanos.HORIZON, Long.MAX_VALUE), between(1, Long.MAX_VALUE)),
                Unit.NANOS);
    }

    public static Arbitrary<RelativeTime> typical() {
        return just(new RelativeTime(1, Unit.TYPICAL_TIMEOUTS, 0));
    }

    public static Arbitrary<RelativeTime> spans(Arbitrary<Long> counts, Unit unit) {
        return combine(counts, Arbitraries.of(0, -1, 1))
                .as((count, plusNanos) -> new RelativeTime(count, unit, plusNanos));
    }

    public static Arbitrary<Long> between(long least, long most) {
        return longs().between(least, most).withDistribution(RandomDistribution.uniform());
    }

    public static Arbitrary<Integer> ints(int least, int most) {
        return integers().between(least, most).withDistribution(RandomDistribution.uniform());
    }

    private static Arbitrary<Long> powersOfTwo(int highest) {
        return ints(0, highest).map(exponent -> 1L << exponent);
    }
}
