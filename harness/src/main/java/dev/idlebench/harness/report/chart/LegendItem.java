package dev.idlebench.harness.report.chart;

/** An item of a legend. */
public record LegendItem(String name, Look look) {}
