package dev.idlebench.wheelcore;

import static dev.idlebench.wheelcore.CompactDueTicks.CACHED_IDS;
import static dev.idlebench.wheelcore.CompactDueTicks.LONGEST_SPAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Deadlines;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class CompactDueTicksTest {
    private static final long TICK = 1_000;
    private static final int IDS = 6;
    private static final int[] SPANS = {1, 80, LONGEST_SPAN - 1, LONGEST_SPAN};
    private static final int[] PAUSES = {2, 100, LONGEST_SPAN, 5 * LONGEST_SPAN};

    @Test
    void holdsOnlyWholeTicksUpToTheLongestSpan() {
        DueTicks compact = table(80 * TICK);
        assertThat(compact).isInstanceOf(CompactDueTicks.class);
        assertThat(compact.fitFor(LONGEST_SPAN * TICK)).isSameAs(compact);
        assertThat(compact.fitFor((LONGEST_SPAN + 1) * TICK)).isInstanceOf(WideDueTicks.class);
        assertThat(compact.fitFor(TICK + 1)).isInstanceOf(WideDueTicks.class);
        assertThat(table(TICK - 1)).isInstanceOf(WideDueTicks.class);
    }

    @Test
    void onlyAGapWithoutDrainsBlursHowLongAgoAnIdWasDue() {
        for (boolean draining : new boolean[] {true, false}) {
            DueTicks table = table(TICK);
            table.restart(0, 0, TICK);
            table.extend(0, 20_000 * TICK);
            if (draining) {
                table.drained(20_000);
            }
            table.restart(1, (4_000 + Short.MAX_VALUE) * TICK, TICK);
            assertThat(table.of(0)).isEqualTo(draining ? 20_001 : 4_000 + Short.MAX_VALUE - LONGEST_SPAN);
        }
    }

    /** Due ticks agree exactly while they lie ahead; of those that are past it matters only that they are. */
    @Property(tries = 60, seed = "1")
    void agreesWithWholeDeadlines(@ForAll Random random) {
        Settings settings = new Settings(random.nextLong(), TICK, timeout(random), IDS);
        DueTicks table = Table.COMPACT.create(settings);
        DueTicks wide = new WideDueTicks(new Deadlines(settings), TICK);
        long[] lastDue = new long[IDS];
        int mixFrom = random.nextInt(200);
        int growAt = random.nextInt(400);
        long elapsed = 0;
        for (int step = 0; step < 400; step++) {
            int id = random.nextInt(IDS);
            long now = settings.start() + elapsed;
            switch (random.nextInt(6)) {
                case 0, 1 -> {
                    long timeout = step < mixFrom ? settings.typicalTimeout() : timeout(random) + step / 380;
                    table = table.fitFor(timeout);
                    boolean earlier = table.restart(id, now, timeout);
                    wide.restart(id, now, timeout);
                    assertThat(earlier || wide.of(id) >= lastDue[id]).isTrue();
                }
                case 2 -> assertThat(table.extend(id - 1, now)).isEqualTo(wide.extend(id - 1, now));
                case 3 -> assertThat(table.remove(id + 1)).isEqualTo(wide.remove(id + 1));
                case 4 -> elapsed += random.nextLong(PAUSES[random.nextInt(1 + random.nextInt(4))] * TICK);
                default -> drain(table, wide, elapsed / TICK);
            }
            if (step == growAt) {
                table.grow(random.nextInt(8) == 0 ? CACHED_IDS + 1 : IDS + 1);
            }
            assertAgree(table, wide, elapsed / TICK, lastDue);
        }
    }

    @Test
    void onlyAShorterWaitIsEarlier() {
        DueTicks table = table(8 * TICK);
        assertThat(table.restart(0, 0, 8 * TICK)).isFalse();
        assertThat(table.restart(0, 3 * TICK, 5 * TICK)).isFalse();
        assertThat(table.restart(0, 3 * TICK, 4 * TICK)).isTrue();
    }

    @Test
    void clearLeavesNothingTrackedAtAnySize() {
        for (int capacity : new int[] {IDS, CACHED_IDS + 1}) {
            DueTicks table = table(TICK);
            table.restart(0, 0, TICK);
            table.grow(capacity);
            table.restart(capacity - 1, 0, TICK);
            assertThat(table.capacity()).isEqualTo(capacity);
            assertThat(table.extend(0, 0)).isTrue();
            table.clear();
            assertThat(table.size()).isZero();
            assertThat(table.extend(capacity - 1, 0)).isFalse();
        }
    }

    private static void assertAgree(DueTicks table, DueTicks wide, long nowTick, long[] lastDue) {
        long[] each = new long[IDS];
        table.ofEach(IntStream.range(0, IDS).toArray(), IDS, each);
        for (int id = 0; id < IDS; id++) {
            assertThat(each[id]).isEqualTo(table.of(id));
            assertThat(Math.max(each[id], nowTick)).isEqualTo(Math.max(wide.of(id), nowTick));
            assertThat(each[id] == 0).isEqualTo(wide.of(id) == 0);
            lastDue[id] = each[id] == 0 ? lastDue[id] : wide.of(id);
        }
        assertThat(table.size()).isEqualTo(wide.size());
    }

    private static void drain(DueTicks table, DueTicks wide, long nowTick) {
        for (int id = 0; id < IDS; id++) {
            if (wide.of(id) <= nowTick) {
                assertThat(table.remove(id)).isEqualTo(wide.remove(id));
            }
        }
        table.drained(nowTick);
    }

    private static long timeout(Random random) {
        return SPANS[random.nextInt(SPANS.length)] * TICK;
    }

    private static DueTicks table(long typicalTimeout) {
        return Table.COMPACT.create(new Settings(0, TICK, typicalTimeout, IDS));
    }
}
