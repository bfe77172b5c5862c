package dev.idlebench.spi;

import java.util.Optional;

/**
 * Finds the connections that have been silent for too long. The caller pulls evictions with {@link #poll}; to
 * <em>drain</em> is to poll until {@link #NONE}. Servers usually want the module {@code idle-connections} instead.
 *
 * <ol>
 *   <li>One thread uses an evictor. It reads no clock and starts no thread.
 *   <li>Times are nanoseconds. {@code now} never decreases and lies within 2<sup>62</sup> after {@link Settings#start},
 *       which is any long: the clock may be negative or wrap.
 *   <li>Ids are small reusable integers chosen by the caller, like file descriptors. Memory is bounded by the highest
 *       id and the settings, never by the number of calls or of timeouts once used.
 *   <li>Each connection has its own timeout, up to {@code Long.MAX_VALUE}. Its deadline is its last {@code track} or
 *       {@code touch} plus that, and never overflows: it is due when now − last ≥ timeout.
 *   <li>A refused call changes nothing. {@code touch} and {@code cancel} accept any int.
 *   <li>Evictions keep to the declared {@link Accuracy}, in any order, and every drain ends. Below, an id's <em>late</em>
 *       is {@link Accuracy#lateFor} its own timeout.
 *   <li>A returned id is no longer tracked. Until then a {@code touch} saves it, even past its deadline, and a
 *       {@code cancel} silences it, also between two polls of one drain.
 *   <li>A caller who sleeps as {@link #nanosUntilPoll} says misses nothing.
 *   <li>A gap between calls costs at most one pass over the structure, and empty ticks cause no wake-up. A ring may
 *       revisit a long timeout once a turn; a turn lasts at least min(typical timeout, 2<sup>15</sup> ticks).
 *   <li>A {@link #sketch}, if there is one, shows the tracked ids and changes nothing.
 * </ol>
 */
public interface Evictor {
    /** From {@link #poll}: nothing more is due. */
    int NONE = -1;

    /** From {@link #poll}: some work was done and more remains, so call again. */
    int AGAIN = -2;

    /** Ids are below this. */
    int ID_LIMIT = 1 << 25;

    /**
     * Starts to watch {@code id}, or restarts it with this timeout.
     *
     * @throws IllegalArgumentException if the id is out of range or the timeout is not positive
     */
    void track(int id, long now, long timeout);

    /** Records that data arrived. Returns false if {@code id} is not tracked. */
    boolean touch(int id, long now);

    /** Stops watching a connection that was closed. Returns false if {@code id} is not tracked. */
    boolean cancel(int id);

    /**
     * Returns an evicted id, {@link #NONE} or {@link #AGAIN}: an id only if its deadline − early ≤ now, and
     * {@code NONE} only if no tracked id has deadline + late ≤ now.
     */
    int poll(long now);

    /**
     * Returns how long the caller may sleep: at least 0, and at most max(0, deadline + late − now) for every tracked id,
     * also mid-drain. It is above 0 right after {@link #NONE}, and {@code Long.MAX_VALUE} when nothing is tracked, so
     * adding it to {@code now} may overflow. It is cheap, and only {@link #track} can make an earlier answer too long.
     */
    long nanosUntilPoll(long now);

    /** Returns the number of tracked ids. */
    int size();

    /** Stops watching every id. */
    void clear();

    /**
     * Returns what the structure holds now, for {@code idlebench explain} to draw; by default nothing. It is
     * never timed, so it may be slow and allocate.
     */
    default Optional<Sketch> sketch() {
        return Optional.empty();
    }

    /**
     * Checks the arguments of {@link #track}, for implementations.
     *
     * @throws IllegalArgumentException if the id is out of range or the timeout is not positive
     */
    static void checkTrack(int id, long timeout) {
        if (id < 0 || id >= ID_LIMIT) {
            throw new IllegalArgumentException("id must be from 0 to " + (ID_LIMIT - 1) + ": " + id);
        }
        if (timeout <= 0) {
            throw new IllegalArgumentException("timeout must be positive: " + timeout + " ns");
        }
    }
}
