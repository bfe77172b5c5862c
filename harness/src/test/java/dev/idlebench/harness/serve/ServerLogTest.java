package dev.idlebench.harness.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

final class ServerLogTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anOutputThatNobodyReadsCostsLinesAndNoTime() throws InterruptedException {
        CompletableFuture<Void> read = new CompletableFuture<>();
        StringWriter fullPipe = new StringWriter() {
            @Override
            public void flush() {
                read.join();
            }
        };
        StringWriter err = new StringWriter();
        ServerLog log = new ServerLog(new PrintWriter(fullPipe), new PrintWriter(err));
        for (int i = 0; i < 100_000; i++) {
            log.line("evicted");
        }
        read.complete(null);
        log.finish();
        assertThat(err.toString()).contains("lines dropped");
    }
}
