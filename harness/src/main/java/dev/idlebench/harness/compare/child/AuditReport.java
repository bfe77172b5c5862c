package dev.idlebench.harness.compare.child;

import dev.idlebench.harness.results.Contender;
import java.io.Serializable;

/**
 * What the auditing JVM answers.
 *
 * @param declared the strategy as it described itself in that JVM
 */
public record AuditReport(Contender declared, AuditFinding finding) implements Serializable {}
