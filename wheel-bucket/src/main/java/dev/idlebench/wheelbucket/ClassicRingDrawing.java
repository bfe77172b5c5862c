package dev.idlebench.wheelbucket;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;

/**
 * Draws the classic ring for a terminal, oldest bucket first. Here connection 0 spoke at 0 s and at 2 s:
 *
 * <pre>
 * 3 buckets of 1 s, 1 tracked; #id(references), oldest bucket first
 *   [0] drops at 3 s | #0(2)
 *   [1] drops at 4 s |
 *   [2] drops at 5 s | #0(2)
 * </pre>
 */
final class ClassicRingDrawing {
    /** A longer ring is drawn without its empty buckets. */
    private static final int WHOLE_RING = 20;

    private static final int ENTRIES_PER_LINE = 8;

    private ClassicRingDrawing() {}

    static String draw(ClassicRing ring, long tickNanos, long currentTick, int tracked) {
        long oldest = Math.min(ring.nextDrop(), currentTick + 1);
        long newest = oldest + ring.length() - 1;
        int slotWidth = Integer.toString(ring.length() - 1).length();
        int decimals = Math.max(
                0, BigDecimal.valueOf(tickNanos, 9).stripTrailingZeros().scale());
        int timeWidth = seconds(newest * tickNanos, decimals).length();
        String line = "\n  [%" + slotWidth + "d] drops at %" + timeWidth + "s s |%s";

        StringBuilder drawing = new StringBuilder(ring.length() + (ring.length() == 1 ? " bucket" : " buckets"));
        drawing.append(" of " + seconds(tickNanos, decimals) + " s, " + tracked + " tracked;");
        drawing.append(" #id(references), oldest bucket first");
        for (long tick = oldest; tick <= newest; tick++) {
            Set<ClassicEntry> bucket = ring.bucketOf(tick);
            if (!bucket.isEmpty() || ring.length() <= WHOLE_RING) {
                String time = seconds(tick * tickNanos, decimals);
                drawing.append(String.format(Locale.ROOT, line, ring.slotOf(tick), time, entries(bucket)));
            }
        }
        return drawing.toString();
    }

    private static String entries(Set<ClassicEntry> bucket) {
        String shown = bucket.stream()
                .sorted(comparingInt(entry -> entry.id))
                .limit(ENTRIES_PER_LINE)
                .map(entry -> " #" + entry.id + "(" + (entry.cancelled ? "closed" : entry.references) + ")")
                .collect(joining());
        int hidden = bucket.size() - ENTRIES_PER_LINE;
        return hidden > 0 ? shown + " and " + hidden + " more" : shown;
    }

    private static String seconds(long nanos, int decimals) {
        return BigDecimal.valueOf(nanos, 9).setScale(decimals).toPlainString();
    }
}
