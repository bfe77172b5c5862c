package dev.idlebench.peers.jdk;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.idlebench.spi.support.Deadlines;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An access-ordered {@link LinkedHashMap} for each timeout, whose eldest is due first. Times count from the start. */
public final class AccessOrder {
    /** A connection, which is its own key: a touch boxes nothing and finds it by identity. */
    public static class Member {
        private final int id;
        private long lastSeen;
        private @Nullable Lane lane;

        /** Makes a member that is not tracked. */
        public Member(int id) {
            this.id = id;
        }

        /** Returns the id that it was made with. */
        public final int id() {
            return id;
        }

        @Override
        public final int hashCode() {
            return id;
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return this == other;
        }
    }

    private static final class Lane {
        private final Map<Member, Boolean> members = new LinkedHashMap<>(16, 0.75f, true);
        private final long timeout;
        // No later than the eldest's deadline.
        private long visit;

        Lane(long timeout) {
            this.timeout = timeout;
        }
    }

    private final Map<Long, Lane> byTimeout = new HashMap<>();
    private final NavigableSet<Lane> byVisit =
            new TreeSet<>(comparingLong((Lane lane) -> lane.visit).thenComparingLong(lane -> lane.timeout));
    private int size;

    /** Starts or restarts a member with this timeout. */
    public void track(Member member, long elapsed, long timeout) {
        remove(member);
        Lane lane = byTimeout.get(timeout);
        if (lane == null) {
            lane = new Lane(timeout);
            lane.visit = Deadlines.after(elapsed, timeout);
            byTimeout.put(timeout, lane);
            byVisit.add(lane);
        }
        member.lane = lane;
        member.lastSeen = elapsed;
        lane.members.put(member, true);
        size++;
    }

    /** Makes a member the youngest of its map. Returns false if it is not tracked. */
    public boolean touch(Member member, long elapsed) {
        Lane lane = member.lane;
        member.lastSeen = elapsed;
        return lane != null && lane.members.get(member) != null;
    }

    /** Stops tracking a member. Returns false if it was not tracked. */
    public boolean remove(Member member) {
        Lane lane = member.lane;
        if (lane == null) {
            return false;
        }
        member.lane = null;
        lane.members.remove(member);
        size--;
        if (lane.members.isEmpty()) {
            byTimeout.remove(lane.timeout);
            byVisit.remove(lane);
        }
        return true;
    }

    /** Removes and returns a member that is due, or returns null. */
    public @Nullable Member removeDue(long elapsed) {
        while (nanosUntilVisit(elapsed) == 0) {
            Lane lane = byVisit.first();
            Member eldest = lane.members.keySet().iterator().next();
            long deadline = Deadlines.after(eldest.lastSeen, lane.timeout);
            // A lane with a backlog must not stay first, or the others would starve.
            if (deadline <= elapsed && (deadline <= lane.visit || byVisit.size() == 1)) {
                remove(eldest);
                return eldest;
            }
            requireNonNull(byVisit.pollFirst()).visit = deadline;
            byVisit.add(lane);
        }
        return null;
    }

    /** Returns how long no member will be due: {@code Long.MAX_VALUE} if there is none. */
    public long nanosUntilVisit(long elapsed) {
        return size == 0 ? Long.MAX_VALUE : Math.max(0, byVisit.first().visit - elapsed);
    }

    /** Returns the number of tracked members. */
    public int size() {
        return size;
    }
}
