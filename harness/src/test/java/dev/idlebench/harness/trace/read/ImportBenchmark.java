package dev.idlebench.harness.trace.read;

import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.trace.read.shared.ReadOptions;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Times the reading of traces, and weighs what is kept. docs/trace-formats.md has the command and the figures. */
public final class ImportBenchmark {
    private static final int RUNS = 3;
    private static final int CONNECTIONS = 20_000;
    private static final long START_MILLIS = 1_767_225_600_000L;

    private record Run(double seconds, long bytesKept, int rows) {}

    private record Form(String name, String header, BiFunction<Long, Integer, String> row) {}

    private static final Form EPOCH = new Form(
            "CSV, epoch seconds",
            "time,connection,event\n",
            (millis, client) -> BigDecimal.valueOf(millis, 3) + ",c" + client + ",data\n");
    private static final Form ISO = new Form(
            "CSV, ISO 8601",
            "time,connection,event\n",
            (millis, client) -> Instant.ofEpochMilli(millis) + ",c" + client + ",data\n");
    private static final Form LOG = new Form(
            "Common Log Format",
            "",
            (millis, client) -> "10.0." + client / 256 + "." + client % 256 + " - - [01/Jan/2026:"
                    + Instant.ofEpochMilli(millis).toString().substring(11, 19)
                    + " +0000] \"GET /index.html HTTP/1.1\" 200 1024\n");

    private ImportBenchmark() {}

    public static void main(String[] args) throws IOException {
        System.out.println(
                "| Form | Rows | Connections | Seconds | Rows a second | Bytes kept a row |\n|---|--:|--:|--:|--:|--:|");
        for (int millions : new int[] {1, 2, 5, 10}) {
            measure(EPOCH, millions * 1_000_000, CONNECTIONS);
        }
        measure(EPOCH, 10_000_000, 10 * CONNECTIONS);
        measure(ISO, 1_000_000, CONNECTIONS);
        measure(LOG, 1_000_000, CONNECTIONS);
    }

    private static void measure(Form form, int rows, int connections) throws IOException {
        Path file = Files.createTempFile("idlebench-import", ".txt");
        try {
            write(file, form, rows, connections);
            Run median = Stream.generate(() -> read(file))
                    .limit(RUNS)
                    .sorted(Comparator.comparingDouble(Run::seconds))
                    .toList()
                    .get(RUNS / 2);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d | %,d | %.2f | %,d | %d |%n",
                    form.name(),
                    median.rows(),
                    connections,
                    median.seconds(),
                    Math.round(median.rows() / median.seconds() / 1e4) * 10_000,
                    median.bytesKept() / median.rows());
        } finally {
            Files.delete(file);
        }
    }

    private static Run read(Path file) {
        long before = heapInUse();
        long start = System.nanoTime();
        Trace trace = TraceReader.read(file, ReadOptions.DEFAULTS).trace();
        try {
            return new Run((double) (System.nanoTime() - start) / 1e9, heapInUse() - before, trace.size());
        } finally {
            Reference.reachabilityFence(trace);
        }
    }

    private static void write(Path file, Form form, int rows, int connections) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(form.header());
            for (int row = 0; row < rows; row++) {
                out.write(form.row().apply(START_MILLIS + row, random.nextInt(connections)));
            }
        }
    }

    private static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
