package dev.idlebench.harness.report.live;

import dev.idlebench.harness.report.StoredReport;
import dev.idlebench.harness.report.page.Block;
import dev.idlebench.harness.report.page.Page;
import dev.idlebench.harness.report.page.Terminal;
import dev.idlebench.harness.results.live.LiveResults;
import java.util.List;

/** The report of {@code live}, as files and for the terminal. */
public final class LiveReport extends StoredReport<LiveResults> {
    public LiveReport() {
        super(LiveResults.FILE);
    }

    public List<Block.Paragraph> findings(LiveResults results) {
        return new LiveVerdict(results, LiveRow.of(results)).findings();
    }

    /** The findings in one sentence. */
    public String conclusion(LiveResults results) {
        return new LiveVerdict(results, LiveRow.of(results)).conclusion();
    }

    @Override
    public String terminal(LiveResults results) {
        return Terminal.render(new LivePage(results).findings());
    }

    @Override
    protected Page page(LiveResults results) {
        return new LivePage(results).page();
    }

    @Override
    protected byte[] summaryCsv(LiveResults results) {
        return LiveTables.csv(results);
    }
}
