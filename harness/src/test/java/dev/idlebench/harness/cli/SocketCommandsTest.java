package dev.idlebench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SocketCommandsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --workload mixed --connections 10 | has per-connection timeouts
                    --connections 30m                 | use fewer connections
                    --strategy wheel                  | netty-wheel-timer
                    --timing often                    | choose from selector, periodic, socket-timeout
                    --duration 2d                     | --duration: is out of range
                    --duration 30                     | --duration: "30" has no unit
                    --trace a.csv --workload chatty   | leave one of them out
                    """)
    void liveRefusesInOneLineAndLeavesNothing(String options, String message, @TempDir Path home) {
        Path report = home.resolve("report");
        assertThat(refusal(options, "live", "--out", report.toString())).contains(message);
        assertThat(report).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --port 70000                                    | --port: 70000 is out of range
                    --port 0 --timeout 0s                           | --timeout:
                    --port 0 --show-buckets --strategy agrona       | use --strategy wheel-bucket-classic
                    --port 0 --show-buckets --timing socket-timeout | selector or periodic
                    """)
    void serveRefusesInOneLine(String options, String message) {
        assertThat(refusal(options, "serve")).contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"selector", "socket-timeout"})
    void aPortInUseIsAClearError(String timing) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(oneLine(1, "--timing " + timing + " --port " + taken.getLocalPort(), "serve"))
                    .contains("cannot listen on 127.0.0.1:" + taken.getLocalPort(), "another --port");
        }
    }

    @Test
    void listNamesTheStrategiesThatAPlainCompareDoesNotKnow() {
        StringWriter out = new StringWriter();
        assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute("list"))
                .isZero();
        assertThat(out.toString())
                .containsSubsequence("for serve and live", "idle-connections", "netty-wheel-timer", "Workloads");
    }

    private static String refusal(String options, String... command) {
        return oneLine(2, options, command);
    }

    private static String oneLine(int exitCode, String options, String... command) {
        StringWriter err = new StringWriter();
        String[] args =
                Stream.concat(Stream.of(command), Stream.of(options.split(" "))).toArray(String[]::new);
        assertThat(Main.commandLine().setErr(new PrintWriter(err)).execute(args))
                .isEqualTo(exitCode);
        assertThat(err.toString()).hasLineCount(1);
        return err.toString();
    }
}
