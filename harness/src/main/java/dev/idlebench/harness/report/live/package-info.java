/** The report of {@code live}: its verdict, tables and charts. */
@NullMarked
package dev.idlebench.harness.report.live;

import org.jspecify.annotations.NullMarked;
