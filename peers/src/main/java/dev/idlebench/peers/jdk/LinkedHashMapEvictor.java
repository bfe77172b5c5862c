package dev.idlebench.peers.jdk;

import dev.idlebench.peers.jdk.AccessOrder.Member;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Capacity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Ids as the members of an {@link AccessOrder}. An id keeps its member for its next connection. */
public final class LinkedHashMapEvictor implements Evictor {
    private final long start;
    private final AccessOrder order = new AccessOrder();
    private @Nullable Member[] members;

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
        order.track(member, now - start, timeout);
    }

    @Override
    public boolean touch(int id, long now) {
        Member member = find(id);
        return member != null && order.touch(member, now - start);
    }

    @Override
    public boolean cancel(int id) {
        Member member = find(id);
        return member != null && order.remove(member);
    }

    @Override
    public int poll(long now) {
        Member due = order.removeDue(now - start);
        return due == null ? NONE : due.id();
    }

    @Override
    public long nanosUntilPoll(long now) {
        return order.nanosUntilVisit(now - start);
    }

    @Override
    public int size() {
        return order.size();
    }

    @Override
    public void clear() {
        for (int id = 0; id < members.length; id++) {
            cancel(id);
        }
    }

    private @Nullable Member find(int id) {
        return id >= 0 && id < members.length ? members[id] : null;
    }
}
