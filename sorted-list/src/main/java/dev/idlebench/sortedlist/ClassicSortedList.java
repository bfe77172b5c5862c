package dev.idlebench.sortedlist;

import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evicts exactly on time. A touch is O(1) under one timeout, and O(n) under mixed ones. */
final class ClassicSortedList implements Evictor {
    // Invariant: deadlines ascend from head to tail, so only the head can be the next one due.
    // Under one timeout, whoever spoke last is due last, and the search for its place ends at the tail.

    private final long start;

    /** Closes the list into a circle: its next is the head, its previous the tail. No deadline precedes its own. */
    private final Node sentinel = new Node(NONE, 0);

    /** Stands for the pointer from each connection to its node. */
    private @Nullable Node[] nodes;

    private int size;

    ClassicSortedList(Settings settings) {
        start = settings.start();
        nodes = new Node[settings.expectedConnections()];
    }

    @Override
    public void track(int id, long now, long timeout) {
        Evictor.checkTrack(id, timeout);
        cancel(id);
        if (id >= nodes.length) {
            nodes = Arrays.copyOf(nodes, Math.min(2 * id + 1, ID_LIMIT));
        }
        Node node = new Node(id, timeout);
        nodes[id] = node;
        size++;
        insert(node, now);
    }

    @Override
    public boolean touch(int id, long now) {
        Node node = find(id);
        if (node == null) {
            return false;
        }
        node.unlink();
        insert(node, now);
        return true;
    }

    @Override
    public boolean cancel(int id) {
        Node node = find(id);
        if (node == null) {
            return false;
        }
        node.unlink();
        nodes[id] = null;
        size--;
        return true;
    }

    @Override
    public int poll(long now) {
        if (nanosUntilPoll(now) > 0) {
            return NONE;
        }
        int id = sentinel.next.id;
        cancel(id);
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        return size == 0 ? Long.MAX_VALUE : Math.max(0, sentinel.next.deadline() - (now - start));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        while (size > 0) {
            cancel(sentinel.next.id);
        }
    }

    /** Returns the nodes from head to tail. */
    List<Node> nodes() {
        List<Node> inOrder = new ArrayList<>();
        for (Node node = sentinel.next; node != sentinel; node = node.next) {
            inOrder.add(node);
        }
        return inOrder;
    }

    private @Nullable Node find(int id) {
        return id >= 0 && id < nodes.length ? nodes[id] : null;
    }

    /** Stamps the node and walks back from the tail to its place. */
    private void insert(Node node, long now) {
        node.lastReceiveTime = now - start;
        long deadline = node.deadline();
        Node before = sentinel.previous;
        while (before.deadline() > deadline) {
            before = before.previous;
        }
        node.linkAfter(before);
    }

    @Override
    public Optional<Sketch> sketch() {
        List<Entry> entries = nodes().stream()
                .map(node -> new Entry(node.id, node.deadline()))
                .toList();
        return Optional.of(new Sketch(
                Shape.LIST, "One linked list, in the order of the deadlines", List.of(new Place("the list", entries))));
    }

    /** One connection. Its times count from the evictor's start, so they never wrap. */
    static final class Node {
        final int id;
        final long timeout;
        long lastReceiveTime;
        Node previous = this;
        Node next = this;

        Node(int id, long timeout) {
            this.id = id;
            this.timeout = timeout;
        }

        /** Stops at {@code Long.MAX_VALUE}, which the clock never reaches. */
        long deadline() {
            return lastReceiveTime + Math.min(timeout, Long.MAX_VALUE - lastReceiveTime);
        }

        void linkAfter(Node before) {
            previous = before;
            next = before.next;
            next.previous = this;
            before.next = this;
        }

        void unlink() {
            previous.next = next;
            next.previous = previous;
        }
    }
}
