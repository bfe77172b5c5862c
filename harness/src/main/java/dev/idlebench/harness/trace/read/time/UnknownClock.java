package dev.idlebench.harness.trace.read.time;

import dev.idlebench.harness.input.BadInputException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Local times in no known zone, which are right as they stand unless the clocks changed. It refuses a file that shows
 * a change where some zone has one: no row in the hour that is skipped, or two passes of the hour that is repeated.
 */
final class UnknownClock implements LocalClock {
    private static final long QUARTER = 900;
    private static final long HOUR = 3_600;
    private static final long LEAST_STEP_BACK = 600;
    private static final int FEWEST_IN_A_CROWD = 10;
    /** Many zones change together. The refusal names one that people know. */
    private static final List<String> FAMILIAR =
            List.of("Europe/Berlin", "Europe/London", "Europe/Athens", "America/New_York", "Australia/Sydney");

    // Times are local seconds since 1970, and the keys are quarters of an hour.
    private final Map<Long, long[]> rowsInQuarter = new HashMap<>();
    private final Map<Long, Long> steppedBackFrom = new HashMap<>();
    private long previous = Long.MIN_VALUE;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    @Override
    public Instant instant(LocalDateTime local, String text) {
        Instant instant = local.toInstant(ZoneOffset.UTC);
        long second = instant.getEpochSecond();
        long quarter = Math.floorDiv(second, QUARTER);
        rowsInQuarter.computeIfAbsent(quarter, key -> new long[1])[0]++;
        if (second + LEAST_STEP_BACK < previous) {
            steppedBackFrom.merge(quarter, previous, Math::min);
        }
        previous = second;
        earliest = Math.min(earliest, second);
        latest = Math.max(latest, second);
        return instant;
    }

    @Override
    public String description() {
        return "with no zone";
    }

    @Override
    public void finish() {
        if (earliest + LEAST_STEP_BACK > latest || rowsInQuarter.isEmpty()) {
            return;
        }
        Stream.concat(FAMILIAR.stream(), ZoneId.getAvailableZoneIds().stream().sorted())
                .forEach(this::refuseAChangeIn);
    }

    private void refuseAChangeIn(String zone) {
        ZoneRules rules = ZoneId.of(zone).getRules();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(earliest - 24 * HOUR));
                change != null && change.toEpochSecond() < latest + 24 * HOUR;
                change = rules.nextTransition(change.getInstant())) {
            long before = change.getDateTimeBefore().toEpochSecond(ZoneOffset.UTC);
            long after = change.getDateTimeAfter().toEpochSecond(ZoneOffset.UTC);
            if (change.isGap() ? isSkipped(before, after) : isRepeated(after, before)) {
                throw new BadInputException("the times have no zone, and seem to cross the change of the clocks at "
                        + change.getDateTimeBefore() + "; give their zone, such as --time-zone " + zone
                        + ", or --time-zone UTC if the clocks did not change");
            }
        }
    }

    private boolean isSkipped(long from, long to) {
        return rows(from, to) == 0 && rows(from - HOUR, from) > 0 && rows(to, to + HOUR) > 0;
    }

    /** The rows go back in time within the hour or, if they have been sorted, crowd it. */
    private boolean isRepeated(long from, long to) {
        double expected = Math.max(rate(from - HOUR, from), rate(to, to + HOUR)) * (double) covered(from, to);
        boolean isCrowded = expected > 0
                && rows(from, to) >= FEWEST_IN_A_CROWD
                && (double) rows(from, to) > 1.25 * expected + 3 * Math.sqrt(expected);
        return isCrowded || quarters(from, to).anyMatch(quarter -> steppedBackFrom.getOrDefault(quarter, to) < to);
    }

    private double rate(long from, long to) {
        return covered(from, to) < QUARTER / 3 ? 0 : (double) rows(from, to) / (double) covered(from, to);
    }

    private long covered(long from, long to) {
        return Math.max(0, Math.min(to, latest) - Math.max(from, earliest));
    }

    private long rows(long from, long to) {
        return quarters(from, to)
                .map(quarter -> rowsInQuarter.getOrDefault(quarter, new long[1])[0])
                .sum();
    }

    private static LongStream quarters(long from, long to) {
        return LongStream.range(Math.floorDiv(from, QUARTER), Math.floorDiv(to, QUARTER));
    }
}
