package dev.idlebench.peers.jdk;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Capacity;
import dev.idlebench.spi.support.Deadlines;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An access-ordered {@link LinkedHashMap} for each timeout, whose eldest is due first. Times count from the start. */
public final class LinkedHashMapEvictor implements Evictor {
    /** A connection, which is its own key: a touch boxes nothing and finds it by identity. An id keeps its member. */
    private static final class Member {
        private final int id;
        private long lastSeen;
        private @Nullable Lane lane;

        Member(int id) {
            this.id = id;
        }

        @Override
        public int hashCode() {
            return id;
        }

        @Override
        public boolean equals(@Nullable Object other) {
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
    private final long start;
    private @Nullable Member[] members;
    private int size;

    public LinkedHashMapEvictor(Settings settings) {
        start = settings.start();
        members = new Member[settings.expectedConnections()];
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        if (id >= members.length) {
            members = Arrays.copyOf(members, Capacity.toHold(id));
        }
        Member member = members[id];
        if (member == null) {
            member = new Member(id);
            members[id] = member;
        }
        long elapsed = now - start;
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

    @Override
    public boolean touch(int id, long now) {
        Member member = find(id);
        if (member == null) {
            return false;
        }
        Lane lane = member.lane;
        member.lastSeen = now - start;
        return lane != null && lane.members.get(member) != null;
    }

    @Override
    public boolean cancel(int id) {
        Member member = find(id);
        return member != null && remove(member);
    }

    @Override
    public int poll(long now) {
        long elapsed = now - start;
        while (nanosUntilPoll(now) == 0) {
            Lane lane = byVisit.first();
            Member eldest = lane.members.keySet().iterator().next();
            long deadline = Deadlines.after(eldest.lastSeen, lane.timeout);
            // A lane with a backlog must not stay first, or the others would starve.
            if (deadline <= elapsed && (deadline <= lane.visit || byVisit.size() == 1)) {
                remove(eldest);
                return eldest.id;
            }
            requireNonNull(byVisit.pollFirst()).visit = deadline;
            byVisit.add(lane);
        }
        return NONE;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size == 0 ? Long.MAX_VALUE : Math.max(0, byVisit.first().visit - (now - start));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        for (int id = 0; id < members.length; id++) {
            cancel(id);
        }
    }

    private boolean remove(Member member) {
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

    private @Nullable Member find(int id) {
        return id >= 0 && id < members.length ? members[id] : null;
    }
}
