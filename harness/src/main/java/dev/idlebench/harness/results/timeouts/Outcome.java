package dev.idlebench.harness.results.timeouts;

/**
 * What one timeout would have done to a trace.
 *
 * @param reconnectingClients the connections of the trace that reconnect at least once
 */
public record Outcome(
        long timeoutNanos, long evictions, long reconnects, int reconnectingClients, int peakHeld, double meanHeld) {}
