package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.compare.CompareResults;

/** The report of {@code compare}, as files and for the terminal. */
public final class CompareReport extends StoredReport<CompareResults> {
    public CompareReport() {
        super(CompareResults.FILE);
    }

    @Override
    public String terminal(CompareResults results) {
        return Terminal.render(ComparePage.terminal(RankedResults.of(results)));
    }

    @Override
    protected Page page(CompareResults results) {
        return ComparePage.page(RankedResults.of(results));
    }

    @Override
    protected byte[] summaryCsv(CompareResults results) {
        return SummaryCsv.of(results.run(), RankedResults.of(results).rankings());
    }
}
