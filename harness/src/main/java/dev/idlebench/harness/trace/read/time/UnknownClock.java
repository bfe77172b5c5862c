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
    private static final long SLOT = 300;
    private static final long HOUR = 3_600;
    private static final long LEAST_STEP_BACK = 600;
    private static final int FEWEST_IN_A_CROWD = 10;
    /** Many zones change together. The refusal names one that people know. */
    private static final List<String> FAMILIAR =
            List.of("Europe/Berlin", "Europe/London", "Europe/Athens", "America/New_York", "Australia/Sydney");

    // Times are local seconds since 1970, and the keys are slots of five minutes.
    private final Map<Long, long[]> rowsInSlot = new HashMap<>();
    private final Map<Long, Long> steppedBackFrom = new HashMap<>();
    /** Steps forward less steps back: some exports have the newest row first. */
    private long direction;

    private long previous = Long.MIN_VALUE;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    @Override
    public Instant instant(LocalDateTime local, String text) {
        Instant instant = local.toInstant(ZoneOffset.UTC);
        long second = instant.getEpochSecond();
        long slot = Math.floorDiv(second, SLOT);
        rowsInSlot.computeIfAbsent(slot, key -> new long[1])[0]++;
        long step = previous == Long.MIN_VALUE ? 0 : second - previous;
        if ((direction >= 0 ? -step : step) > LEAST_STEP_BACK) {
            steppedBackFrom.merge(
                    Math.floorDiv(Math.min(second, previous), SLOT), Math.max(second, previous), Math::min);
        }
        direction += Long.signum(step);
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
        if (earliest + LEAST_STEP_BACK > latest || rowsInSlot.isEmpty()) {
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
            if (change.isGap() ? isSkipped(before, after) : stepsBack(after, before)) {
                throw new BadInputException("the times have no zone, and seem to cross the change of the clocks at "
                        + change.getDateTimeBefore() + "; give their zone, such as --time-zone " + zone
                        + ", or --time-zone UTC if the clocks did not change");
            }
            if (change.isOverlap() && isSortedTogether(after, before)) {
                throw new BadInputException("the times have no zone, and the hour from " + change.getDateTimeAfter()
                        + " may hold both of its passes in " + zone + ", sorted together; export the times in UTC, or"
                        + " give --time-zone UTC if the clocks did not change");
            }
        }
    }

    private boolean isSkipped(long from, long to) {
        return rows(from, to) == 0 && rows(from - HOUR, from) > 0 && rows(to, to + HOUR) > 0;
    }

    private boolean stepsBack(long from, long to) {
        return slots(from, to).anyMatch(slot -> steppedBackFrom.getOrDefault(slot, to) < to);
    }

    /**
     * Two passes crowd the hour. A file that ends in the second crowds only its start, and one that starts in the first
     * only its end. One that does both has no ordinary rate to show.
     */
    private boolean isSortedTogether(long from, long to) {
        if (earliest > from + LEAST_STEP_BACK || latest < to - LEAST_STEP_BACK || rows(from, to) < FEWEST_IN_A_CROWD) {
            return false;
        }
        double rate = Math.max(rate(from - HOUR, from), rate(to, to + HOUR));
        return (earliest > from - SLOT && latest < to + SLOT)
                || isCrowded(from, to, rate)
                || slots(from + SLOT, to)
                        .anyMatch(slot -> (latest < to && isCrowded(from, slot * SLOT, rate))
                                || (earliest >= from && isCrowded(slot * SLOT, to, rate)));
    }

    private boolean isCrowded(long from, long to, double rate) {
        double expected = rate * (double) covered(from, to);
        return expected > 0 && (double) rows(from, to) > 1.25 * expected + 3 * Math.sqrt(expected);
    }

    private double rate(long from, long to) {
        return covered(from, to) < SLOT ? 0 : (double) rows(from, to) / (double) covered(from, to);
    }

    private long covered(long from, long to) {
        return Math.max(0, Math.min(to, latest) - Math.max(from, earliest));
    }

    private long rows(long from, long to) {
        return slots(from, to)
                .map(slot -> rowsInSlot.getOrDefault(slot, new long[1])[0])
                .sum();
    }

    private static LongStream slots(long from, long to) {
        return LongStream.range(Math.floorDiv(from, SLOT), Math.floorDiv(to, SLOT));
    }
}
