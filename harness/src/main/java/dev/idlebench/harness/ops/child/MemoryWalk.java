package dev.idlebench.harness.ops.child;

/** The control: one round of a ring of nodes in random order. No read can start before the last has ended. */
final class MemoryWalk implements Pass {
    private static final int INTS_A_NODE = 16;

    private final int[] next;
    private int at;

    MemoryWalk(int[] order) {
        next = new int[INTS_A_NODE * order.length];
        for (int i = 0; i < order.length; i++) {
            next[INTS_A_NODE * order[i]] = INTS_A_NODE * order[(i + 1) % order.length];
        }
    }

    @Override
    public void run() {
        int node = at;
        for (int i = next.length / INTS_A_NODE; i > 0; i--) {
            node = next[node];
        }
        at = node;
    }
}
