package dev.idlebench.harness.live;

import java.util.stream.Stream;

/**
 * A server's counters at one moment, as they pass from its JVM to the client's.
 *
 * @param ageNanos since the start of its evictor's clock
 */
record ServerCounters(
        int port, long cpuNanos, long timerNanos, long wakeups, long timerWakeups, long descriptors, long ageNanos) {
    static ServerCounters parse(String line) {
        long[] n = Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray();
        return new ServerCounters((int) n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
    }

    String line() {
        return port + " " + cpuNanos + " " + timerNanos + " " + wakeups + " " + timerWakeups + " " + descriptors + " "
                + ageNanos;
    }
}
