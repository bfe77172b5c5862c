package dev.idlebench.harness.trace.read.time;

import dev.idlebench.harness.input.BadInputException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Map;

/** Local times in a known zone. When the clocks go back an hour comes twice, and the order of the rows tells which. */
final class ZonedClock implements LocalClock {
    /** Rows are logged a little out of order, in seconds. */
    private static final long SLACK = 600;
    /** A few rows may well all lie in one pass of the hour. */
    private static final int FEW_ROWS = 4;

    private final ZoneId zone;
    private final ZoneRules rules;
    /** For each repeated hour, the rows put in its first pass and in its second. */
    private final Map<ZoneOffsetTransition, long[]> passes = new HashMap<>();

    private long rows;
    private long previous;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;
    /** Steps forward less steps back: some exports have the newest row first. */
    private long direction;

    private long leapsForward;
    private long leapsBack;

    ZonedClock(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
    }

    @Override
    public Instant instant(LocalDateTime local, String text) {
        ZoneOffsetTransition change = rules.getTransition(local);
        if (change != null && change.isGap()) {
            throw Times.bad(text, "does not exist in " + zone + ", whose clocks skip it; give the right --time-zone");
        }
        Instant instant = local.toInstant(change == null ? rules.getOffset(local) : pass(local, change));
        long second = instant.getEpochSecond();
        long step = rows++ == 0 ? 0 : second - previous;
        direction += Long.signum(step);
        leapsForward += step > SLACK ? 1 : 0;
        leapsBack += step < -SLACK ? 1 : 0;
        previous = second;
        earliest = Math.min(earliest, second);
        latest = Math.max(latest, second);
        return instant;
    }

    /** The first pass that does not turn the file's order round. */
    private ZoneOffset pass(LocalDateTime local, ZoneOffsetTransition change) {
        long first = local.toEpochSecond(change.getOffsetBefore());
        long second = local.toEpochSecond(change.getOffsetAfter());
        boolean isSecond = rows > 0
                && (direction >= 0
                        ? first < previous - SLACK && second >= previous - SLACK
                        : second <= previous + SLACK);
        passes.computeIfAbsent(change, key -> new long[2])[isSecond ? 1 : 0]++;
        return isSecond ? change.getOffsetAfter() : change.getOffsetBefore();
    }

    @Override
    public String description() {
        return "in " + zone;
    }

    @Override
    public void finish() {
        boolean isShuffled = Math.min(leapsForward, leapsBack) > rows / 8;
        passes.forEach((change, count) -> {
            long at = change.toEpochSecond();
            // Rows that were sorted by their local time all land in one pass, and run up to the change or beyond.
            boolean passIsEmpty = (count[1] == 0 && latest > at - SLACK) || (count[0] == 0 && earliest < at + SLACK);
            if (count[0] + count[1] > FEW_ROWS && (isShuffled || passIsEmpty)) {
                throw new BadInputException("the hour from " + change.getDateTimeAfter() + " comes twice in " + zone
                        + ", and the order of the rows does not tell the two apart; export the times in UTC, or give"
                        + " --time-zone " + change.getOffsetBefore() + " if all are before the change, or "
                        + change.getOffsetAfter() + " if all are after it");
            }
        });
    }
}
