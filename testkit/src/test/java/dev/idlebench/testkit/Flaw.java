package dev.idlebench.testkit;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.testkit.support.Nanos;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Ways to break {@link PlainEvictor}, each as slight as it can be. */
enum Flaw {
    EARLY,
    LATE,
    LOSES_AN_ID,
    REPORTS_TWICE,
    OVERSLEEPS,
    OVERFLOWS,
    MISREADS_A_NEGATIVE_CLOCK,
    IGNORES_A_SHORTER_TIMEOUT,
    IGNORES_A_TOUCH_PAST_THE_DEADLINE,
    FORGETS_AN_ID_ON_REFUSAL,
    IGNORES_CLEAR,
    NEVER_ENDS_A_DRAIN,
    FAVOURS_LOW_IDS,
    NEVER_SLEEPS,
    WAKES_EVERY_TICK,
    STEPS_THROUGH_GAPS,
    LEAKS_CALLS,
    LEAKS_TIMEOUTS,
    ALLOCATES,
    SKETCH_TAKES_AN_ID,
    SKETCH_POSTPONES,
    SKETCH_OMITS_AN_ID;

    Evictor create(Settings settings) {
        return new Broken(this, settings);
    }

    private static final class Broken extends PlainEvictor {
        private final Flaw flaw;
        private final Deque<long[]> calls = new ArrayDeque<>();
        private final Map<Long, Integer> timeoutUses = new HashMap<>();
        private int reported = NONE;
        private long cursor;

        Broken(Flaw flaw, Settings settings) {
            super(settings);
            this.flaw = flaw;
            this.cursor = settings.start();
        }

        @Override
        long remaining(int id, long now) {
            long right = super.remaining(id, now);
            return switch (flaw) {
                case EARLY -> right - 1;
                case LATE -> Nanos.saturatedSum(right, 1);
                case OVERFLOWS -> last[id] - settings.start() + timeouts[id] <= now - settings.start() ? 0 : right;
                case MISREADS_A_NEGATIVE_CLOCK -> last[id] < 0 && now >= 0 ? 0 : right;
                default -> right;
            };
        }

        @Override
        public void track(int id, long now, long timeout) {
            if (flaw == FORGETS_AN_ID_ON_REFUSAL) {
                cancel(id);
            }
            Evictor.checkTrack(id, timeout);
            if (flaw == LEAKS_TIMEOUTS) {
                timeoutUses.merge(timeout, 1, Integer::sum);
            }
            record(now);
            if (flaw != IGNORES_A_SHORTER_TIMEOUT || !isTracked(id) || timeout >= remaining(id, now)) {
                super.track(id, now, timeout);
            }
        }

        @Override
        public boolean touch(int id, long now) {
            record(now);
            boolean ignored = flaw == IGNORES_A_TOUCH_PAST_THE_DEADLINE && isTracked(id) && remaining(id, now) <= 0;
            return ignored || super.touch(id, now);
        }

        @Override
        public int poll(long now) {
            if (flaw == STEPS_THROUGH_GAPS && now - cursor > 1_000 * settings.tick()) {
                cursor += 1_000 * settings.tick();
                return AGAIN;
            }
            for (int id = 0; flaw == FAVOURS_LOW_IDS && id < last.length; id++) {
                if (isTracked(id) && remaining(id, now) <= 0) {
                    cancel(id);
                    return id;
                }
            }
            int id = super.poll(now);
            if (flaw == LOSES_AN_ID && id == 1) {
                return super.poll(now);
            }
            int previous = reported;
            reported = id;
            if (id == NONE && flaw == REPORTS_TWICE) {
                return previous;
            }
            return id == NONE && flaw == NEVER_ENDS_A_DRAIN ? AGAIN : id;
        }

        @Override
        public long nanosUntilPoll(long now) {
            long right = super.nanosUntilPoll(now);
            return switch (flaw) {
                case OVERSLEEPS -> Nanos.saturatedSum(right, 1);
                case NEVER_SLEEPS -> size() == 0 ? right : 0;
                case WAKES_EVERY_TICK -> size() == 0 ? right : Math.min(right, settings.tick());
                default -> right;
            };
        }

        @Override
        public void clear() {
            if (flaw != IGNORES_CLEAR) {
                super.clear();
            }
        }

        @Override
        public Optional<Sketch> sketch() {
            List<Sketch.Entry> entries = IntStream.range(0, last.length)
                    .filter(id -> isTracked(id) && !(flaw == SKETCH_OMITS_AN_ID && id == 1))
                    .mapToObj(id -> new Sketch.Entry(id, 0))
                    .toList();
            if (flaw == SKETCH_TAKES_AN_ID) {
                cancel(1);
            } else if (flaw == SKETCH_POSTPONES) {
                Arrays.setAll(last, id -> last[id] + 1);
            }
            return Optional.of(new Sketch(Sketch.Shape.LIST, "", List.of(new Sketch.Place("all", entries))));
        }

        private void record(long now) {
            if (flaw == ALLOCATES) {
                calls.clear();
            }
            if (flaw == ALLOCATES || flaw == LEAKS_CALLS) {
                calls.add(new long[] {now});
            }
        }
    }
}
