package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofMillis;

import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Test;

/**
 * Lincheck races the calls on two instances, and accepts only results that {@link Plain} gives in some order. The clock
 * stands still, at a moment when one timer is overdue in the first instance. A second timer starts unwatched.
 */
public final class LinearizabilityTest {
    @Test
    void racingCallsTakeEffectOneAtATime() {
        new ModelCheckingOptions()
                .sequentialSpecification(Plain.class)
                .threads(2)
                .actorsPerThread(3)
                .actorsBefore(0)
                .actorsAfter(3)
                .iterations(Integer.getInteger("idlebench.scenarios", 30))
                .invocationsPerIteration(60)
                .check(Real.class);
    }

    public static final class Real {
        private final AtomicInteger callbacks = new AtomicInteger();
        private final AtomicInteger evictions = new AtomicInteger();
        private final IdleTimer timer = IdleTimer.of(callbacks::incrementAndGet);
        private final IdleTimer neighbour = IdleTimer.of(callbacks::incrementAndGet);
        private final FakeClock clock = new FakeClock();
        private final IdleConnections first = new IdleConnections(ofMillis(1), ofMillis(1), clock);
        private final IdleConnections second = new IdleConnections(ofMillis(1), ofMillis(1), clock);

        public Real() {
            first.add(timer);
            clock.move(MS);
            first.evictIdle();
            clock.move(MS);
        }

        @Operation
        public boolean addToFirst() {
            return add(first, timer);
        }

        @Operation
        public boolean addToSecond() {
            return add(second, timer);
        }

        @Operation
        public boolean addNeighbour() {
            return add(first, neighbour);
        }

        @Operation
        public boolean cancel() {
            return timer.cancel();
        }

        @Operation
        public boolean setTimeout() {
            return timer.setTimeout(ofMillis(5));
        }

        @Operation
        public void touch() {
            timer.touch();
        }

        @Operation
        public int evictIdle() {
            int evicted = first.evictIdle();
            evictions.addAndGet(evicted);
            return evicted;
        }

        @Operation
        public int size(boolean ofFirst) {
            return (ofFirst ? first : second).size();
        }

        @Operation
        public void closeFirst() {
            first.close();
        }

        @Validate
        public void eachEvictionRanOneCallback() {
            if (callbacks.get() != evictions.get()) {
                throw new AssertionError(callbacks + " callbacks for " + evictions + " evictions");
            }
        }

        private static boolean add(IdleConnections idle, IdleTimer timer) {
            try {
                idle.add(timer);
                return true;
            } catch (IllegalStateException refused) {
                return false;
            }
        }
    }

    public static final class Plain {
        private boolean inFirst = true;
        private boolean inSecond;
        private boolean overdue = true;
        private boolean hasNeighbour;
        private boolean closed;

        public boolean addToFirst() {
            boolean added = !closed && !inFirst && !inSecond;
            inFirst |= added;
            return added;
        }

        public boolean addToSecond() {
            boolean added = !inFirst && !inSecond;
            inSecond |= added;
            return added;
        }

        public boolean addNeighbour() {
            boolean added = !closed && !hasNeighbour;
            hasNeighbour |= added;
            return added;
        }

        public boolean cancel() {
            boolean watched = setTimeout();
            inFirst = false;
            inSecond = false;
            return watched;
        }

        public boolean setTimeout() {
            touch();
            return inFirst || inSecond;
        }

        public void touch() {
            overdue = false;
        }

        public int evictIdle() {
            return overdue && cancel() ? 1 : 0;
        }

        public int size(boolean ofFirst) {
            return ofFirst ? (inFirst ? 1 : 0) + (hasNeighbour ? 1 : 0) : (inSecond ? 1 : 0);
        }

        public void closeFirst() {
            closed = true;
            inFirst = false;
            overdue = false;
            hasNeighbour = false;
        }
    }
}
