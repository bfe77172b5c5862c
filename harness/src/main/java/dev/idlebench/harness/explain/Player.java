package dev.idlebench.harness.explain;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.catalog.ForeignCode.Foul;
import dev.idlebench.harness.explain.Frame.Eviction;
import dev.idlebench.harness.explain.Story.Event;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Strategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** Plays a story against one evictor, as a server that sleeps for as long as it is told, until nobody is left. */
final class Player {
    // A story within its own limits needs no more, but for a ring that goes round and round a very long timeout.
    private static final int MOST_WAKE_UPS = 500;
    private static final int MOST_PARTS = 500;

    private final Story story;
    private final Evictor evictor;
    private final List<Frame> frames = new ArrayList<>();
    private final Map<Integer, Event> lastHeard = new HashMap<>();
    private final Set<Integer> evicted = new HashSet<>();
    private int wakeUps;

    private Player(Story story, Evictor evictor) {
        this.story = story;
        this.evictor = evictor;
    }

    /** Returns nothing if the strategy has no sketch. */
    static Optional<List<Frame>> play(Story story, Strategy strategy) {
        Evictor evictor = strategy.create(story.settings());
        return requireNonNull(evictor.sketch(), "sketch() is null").map(empty -> new Player(story, evictor).play());
    }

    private List<Frame> play() {
        frames.add(new Frame(Moment.START, "Empty.", sketch(), Set.of(), List.of(), OptionalLong.empty()));
        for (int index = 0; index < story.events().size(); index++) {
            Event event = story.events().get(index);
            drainBefore(event.time());
            apply(event, new Moment(event.time(), index));
        }
        drainBefore(Long.MAX_VALUE);
        return frames;
    }

    private void apply(Event event, Moment moment) {
        int id = event.id();
        boolean wasEvicted = evicted.remove(id);
        if (event.kind() == EventKind.CLOSE) {
            lastHeard.remove(id);
            evictor.cancel(id);
            record(moment, List.of(), narrator -> narrator.ofCancel(id, wasEvicted));
            return;
        }
        Event last = lastHeard.put(id, event);
        boolean continues = event.kind() == EventKind.DATA && last != null && last.timeout() == event.timeout();
        if (continues && evictor.touch(id, event.time())) {
            record(moment, List.of(), narrator -> narrator.ofTouch(id));
        } else {
            evictor.track(id, event.time(), event.timeout());
            record(moment, List.of(), narrator -> narrator.ofTrack(id, wasEvicted && event.kind() == EventKind.DATA));
        }
    }

    private void drainBefore(long time) {
        while (latest().wakeUp().orElse(Long.MAX_VALUE) < time) {
            if (++wakeUps > MOST_WAKE_UPS) {
                boolean oneTimeout = story.events().stream()
                                .filter(event -> event.kind() != EventKind.CLOSE)
                                .map(Event::timeout)
                                .distinct()
                                .count()
                        == 1;
                throw new Foul("woke over " + MOST_WAKE_UPS + " times, too often to show (try a longer --tick, or "
                        + (oneTimeout ? "a shorter --timeout)" : "one --timeout for all)"));
            }
            long now = latest().wakeUp().orElseThrow();
            List<Eviction> evictions = drain(now);
            record(Moment.wakeUp(now), evictions, narrator -> narrator.ofDrain(evictions));
        }
    }

    private List<Eviction> drain(long now) {
        List<Eviction> evictions = new ArrayList<>();
        for (int id = evictor.poll(now); id != Evictor.NONE; id = evictor.poll(now)) {
            if (id != Evictor.AGAIN) {
                Event last = lastHeard.remove(id);
                if (last == null) {
                    throw new Foul("evicted id " + id + ", which it was not tracking");
                }
                evicted.add(id);
                evictions.add(new Eviction(id, now - last.time(), now - last.time() - last.timeout()));
            }
        }
        return evictions;
    }

    private void record(Moment moment, List<Eviction> evictions, Function<Narrator, String> tell) {
        long sleep = evictor.nanosUntilPoll(moment.time());
        if (sleep < (moment.isWakeUp() ? 1 : 0)) {
            throw new Foul("asked to sleep for " + sleep + " ns, which breaks the rules of nanosUntilPoll");
        }
        OptionalLong wakeUp =
                sleep > Trace.LONGEST - moment.time() ? OptionalLong.empty() : OptionalLong.of(moment.time() + sleep);
        Sketch sketch = sketch();
        Change change = new Change(latest().sketch(), sketch);
        frames.add(new Frame(
                moment,
                tell.apply(new Narrator(change, story.names(), moment)),
                sketch,
                change.entries(),
                evictions,
                wakeUp));
    }

    private Sketch sketch() {
        Sketch sketch = evictor.sketch().orElseThrow(() -> new Foul("stopped giving a sketch"));
        long parts = sketch.places().stream()
                .mapToLong(place -> 1L + place.entries().size())
                .sum();
        if (parts > MOST_PARTS) {
            throw new Foul(String.format(
                    Locale.ROOT,
                    "sketched %,d places and entries, where %d fit (leave out the empty places)",
                    parts,
                    MOST_PARTS));
        }
        Change.spotsOf(sketch).forEach(spot -> {
            if (spot.entry().id() < 0 || spot.entry().id() >= story.names().size()) {
                throw new Foul("sketched id " + spot.entry().id() + ", which it was never given");
            }
        });
        return sketch;
    }

    private Frame latest() {
        return frames.get(frames.size() - 1);
    }
}
