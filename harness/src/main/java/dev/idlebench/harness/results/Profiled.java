package dev.idlebench.harness.results;

import java.util.List;

/** Results, and the files that any profilers wrote about them. */
public record Profiled<T>(T results, List<Profile> profiles) {}
