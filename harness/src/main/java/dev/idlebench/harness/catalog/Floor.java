package dev.idlebench.harness.catalog;

import dev.idlebench.inobjects.Entrants;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;

/**
 * The harness's own control, which is the least that a strategy needs: the replay loop and one store, or else the loop
 * and the connection objects.
 */
public record Floor(boolean inObjects) implements Strategy {
    @Override
    public String name() {
        return Catalog.CONTROL;
    }

    @Override
    public String description() {
        return inObjects
                ? "Makes and reads the connection objects, and has no timer: the least that any server can cost"
                : "Stores a timestamp and evicts nothing: the least that any strategy can cost";
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return Accuracy.EXACT;
    }

    @Override
    public Evictor create(Settings settings) {
        return inObjects ? Entrants.withoutTimer(settings) : new Timestamps(settings.expectedConnections());
    }

    private static final class Timestamps implements Evictor {
        // As narrow as the narrowest that a strategy keeps, or at a million ids this would miss the cache more.
        private final short[] lastSeen;

        Timestamps(int idCount) {
            lastSeen = new short[idCount];
        }

        @Override
        public void track(int id, long now, long timeout) {
            lastSeen[id] = (short) now;
        }

        @Override
        public boolean touch(int id, long now) {
            lastSeen[id] = (short) now;
            return true;
        }

        @Override
        public boolean cancel(int id) {
            return true;
        }

        @Override
        public int poll(long now) {
            return NONE;
        }

        @Override
        public long nanosUntilPoll(long now) {
            return Long.MAX_VALUE;
        }

        @Override
        public int size() {
            return 0;
        }

        @Override
        public void clear() {}
    }
}
