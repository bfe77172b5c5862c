package dev.idlebench.harness.results;

/**
 * A file from a profiler.
 *
 * @param subject the strategy, and then what it was doing
 * @param name the end of the file's name, with its extension
 */
@SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
public record Profile(String subject, String name, byte[] content) {}
