package dev.idlebench.harness.compare.child;

import java.io.Serializable;
import org.HdrHistogram.Histogram;

/** What a fork measured besides the cost, which JMH reports. */
public record ForkReport(double allocatedBytesPerEvent, Histogram drains, Histogram polls) implements Serializable {}
