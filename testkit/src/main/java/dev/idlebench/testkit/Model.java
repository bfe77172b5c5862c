package dev.idlebench.testkit;

import static dev.idlebench.testkit.support.BareDrain.MOST_AGAINS;
import static java.util.Objects.requireNonNull;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.support.DeclaredBounds;
import dev.idlebench.testkit.support.ExpectedDeadlines;
import dev.idlebench.testkit.support.ExpectedDeadlines.Entry;
import dev.idlebench.testkit.support.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Drives one evictor on a virtual clock, beside a plain table of deadlines. Each call throws an {@link AssertionError}
 * if the evictor's answer breaks a rule of {@link Evictor}, given the strategy's declared {@link Accuracy}. So does
 * the constructor, if that is too loose to check: over ten years and ten typical timeouts, or a share above ten.
 */
public final class Model {
    /** The most nanoseconds that the clock may run after its start. */
    public static final long HORIZON = Nanos.HORIZON;

    private final Settings settings;
    private final Accuracy accuracy;
    private final Evictor evictor;
    private final Consumer<? super Evictor> invariant;
    private final ExpectedDeadlines deadlines;
    private long longestGap = HORIZON;
    private long elapsed;
    private boolean justDrained;

    /** Makes a new evictor of this strategy, with the clock at the start of the settings. */
    public Model(Strategy strategy, Settings settings) {
        this(strategy, settings, evictor -> {});
    }

    /** Makes a new evictor, and passes it to {@code invariant} after each call that may change it. */
    public Model(Strategy strategy, Settings settings, Consumer<? super Evictor> invariant) {
        this.settings = settings;
        this.accuracy = DeclaredBounds.of(strategy, settings);
        this.deadlines = new ExpectedDeadlines(accuracy);
        this.evictor = strategy.create(settings);
        this.invariant = invariant;
        checkState();
    }

    /** Moves the clock on without calling the evictor. It never goes back, and it stops at the {@link #HORIZON}. */
    public void advance(long nanos) {
        elapsed += Math.max(0, Math.min(nanos, Math.min(longestGap, HORIZON - elapsed)));
        justDrained = false;
    }

    /** Returns the nanoseconds since the start. */
    public long elapsed() {
        return elapsed;
    }

    /** Tracks an id now. The arguments must be valid. */
    public void track(int id, long timeout) {
        evictor.track(id, now(), timeout);
        deadlines.put(id, elapsed, timeout);
        checkState();
    }

    /** Touches any id now. */
    public void touch(int id) {
        Entry entry = deadlines.remove(id);
        if (entry != null) {
            deadlines.put(id, elapsed, entry.timeout());
        }
        checkFound("touch", id, evictor.touch(id, now()), entry != null);
    }

    /** Cancels any id. */
    public void cancel(int id) {
        checkFound("cancel", id, evictor.cancel(id), deadlines.remove(id) != null);
    }

    /** Clears the evictor. */
    public void clear() {
        evictor.clear();
        deadlines.clear();
        checkState();
    }

    /** Polls once, and returns the evictor's answer. */
    public int poll() {
        int answer = evictor.poll(now());
        if (answer == Evictor.NONE) {
            if (untilOverdue() <= 0) {
                throw tooLate(6, "poll gave NONE");
            }
        } else if (answer != Evictor.AGAIN) {
            Entry entry = deadlines.remove(answer);
            if (entry == null) {
                throw broken(7, "poll gave id " + answer + ", which is not tracked");
            }
            if (entry.remaining(elapsed) > accuracy.early()) {
                throw broken(
                        6,
                        "poll gave id " + answer + " " + entry.remaining(elapsed) + " ns early, with a timeout of "
                                + entry.timeout() + " ns and an early bound of " + accuracy.early() + " ns");
            }
        }
        checkState();
        justDrained = answer == Evictor.NONE;
        return answer;
    }

    /** Polls until {@link Evictor#NONE}, and returns the evicted ids. */
    public List<Integer> drain() {
        List<Integer> evicted = new ArrayList<>();
        for (int id = pollPastAgains(); id != Evictor.NONE; id = pollPastAgains()) {
            evicted.add(id);
        }
        return evicted;
    }

    /** Returns how long the evictor lets its caller sleep now. */
    public long nanosUntilPoll() {
        long answer = evictor.nanosUntilPoll(now());
        long least = size() == 0 ? Long.MAX_VALUE : justDrained ? 1 : 0;
        long most = Math.max(0, untilOverdue());
        if (answer < least) {
            throw broken(8, "nanosUntilPoll gave " + answer + ", but must be from " + least + " to " + most);
        }
        if (answer > most) {
            throw tooLate(8, "nanosUntilPoll gave " + answer + ", but must be at most " + most);
        }
        return answer;
    }

    /** Returns the number of tracked ids. */
    public int size() {
        return deadlines.size();
    }

    /** Polls until the answer is an id or {@link Evictor#NONE}, and returns it. */
    int pollPastAgains() {
        for (int agains = 0; agains <= MOST_AGAINS; agains++) {
            int answer = poll();
            if (answer != Evictor.AGAIN) {
                return answer;
            }
        }
        throw broken(6, "a drain has not ended after " + MOST_AGAINS + " AGAINs");
    }

    /** Calls {@code track} with arguments that it must refuse. */
    void refuse(int id, long timeout) {
        try {
            evictor.track(id, now(), timeout);
        } catch (IllegalArgumentException expected) {
            checkState();
            return;
        }
        throw broken(5, "track accepted id " + id + " with timeout " + timeout);
    }

    /** Asks for a sketch, which must leave the evictor as it was and show the tracked ids. */
    void sketch() {
        long sleep = nanosUntilPoll();
        Optional<Sketch> sketch = evictor.sketch();
        if (evictor.size() != size()
                || evictor.nanosUntilPoll(now()) != sleep
                || !evictor.sketch().equals(sketch)) {
            throw broken(10, "sketch changed the evictor: size, nanosUntilPoll or the next sketch differs");
        }
        if (sketch.isPresent()) {
            Set<Integer> shown = sketch.get().places().stream()
                    .flatMap(place -> place.entries().stream())
                    .filter(entry -> !entry.isClosed())
                    .map(Sketch.Entry::id)
                    .collect(Collectors.toCollection(TreeSet::new));
            if (!shown.equals(new TreeSet<>(ids()))) {
                throw broken(10, "sketch shows the ids " + shown + ", but " + new TreeSet<>(ids()) + " are tracked");
            }
        }
    }

    /** Returns the time until the earliest deadline. */
    long untilDue() {
        Entry first = deadlines.earliest();
        return first == null ? Long.MAX_VALUE : first.remaining(elapsed);
    }

    /** Returns the time until a drain must evict something. */
    long untilOverdue() {
        Entry first = deadlines.firstOverdue();
        return first == null ? Long.MAX_VALUE : first.untilOverdue(elapsed);
    }

    /** Returns a failure that names the id which a drain must evict first, its timeout and its bound. */
    AssertionError tooLate(int rule, String how) {
        Entry first = requireNonNull(deadlines.firstOverdue());
        long remaining = first.remaining(elapsed);
        return broken(
                rule,
                how + ": id " + first.id() + " is " + Math.abs(remaining) + " ns "
                        + (remaining > 0 ? "before" : "past") + " its deadline, with a timeout of " + first.timeout()
                        + " ns and a late bound of " + first.late() + " ns");
    }

    /** Cuts every later {@link #advance} to this length. */
    void limitGaps(long nanos) {
        longestGap = nanos;
    }

    List<Integer> ids() {
        return deadlines.ids();
    }

    Settings settings() {
        return settings;
    }

    Accuracy accuracy() {
        return accuracy;
    }

    private long now() {
        return settings.start() + elapsed;
    }

    private void checkFound(String call, int id, boolean found, boolean tracked) {
        if (found != tracked) {
            throw broken(
                    7, call + " gave " + found + " for id " + id + ", which is " + (tracked ? "" : "not ") + "tracked");
        }
        checkState();
    }

    private void checkState() {
        justDrained = false;
        if (evictor.size() != size()) {
            throw broken(7, "size gave " + evictor.size() + " with " + size() + " ids tracked");
        }
        invariant.accept(evictor);
    }

    private AssertionError broken(int rule, String how) {
        return new AssertionError("Evictor rule " + rule + ": " + how + ", " + elapsed + " ns after the start; "
                + settings + ", " + accuracy);
    }
}
