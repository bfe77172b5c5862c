package dev.idlebench.harness.trace.read;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.harness.trace.read.csv.CsvFile;
import dev.idlebench.harness.trace.read.csv.CsvLayout;
import dev.idlebench.harness.trace.read.log.AccessLog;
import dev.idlebench.harness.trace.read.log.LogFormat;
import dev.idlebench.harness.trace.read.pcap.Capture;
import dev.idlebench.harness.trace.read.pcap.Tshark;
import dev.idlebench.harness.trace.read.shared.ReadOptions;
import dev.idlebench.harness.trace.read.shared.TraceBuilder;
import dev.idlebench.harness.trace.read.shared.TraceBytes;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads a trace from a CSV or TSV file, an access log or a packet capture, plain or gzipped. */
public final class TraceReader {

    /** Hears of a long read, now and then. */
    @FunctionalInterface
    public interface Progress {
        /** The share of the file that has been read is from 0 to 1, or NaN for a pipe. */
        void update(long events, double share);
    }

    private final Path path;
    private final String name;
    private final int limit;
    private final Progress progress;
    private int events;
    private boolean counted;

    TraceReader(Path path, int limit, Progress progress) {
        this.path = path;
        this.name = Messages.printable(path.toString());
        this.limit = limit;
        this.progress = progress;
    }

    /** Reads a file, or throws a {@link BadInputException} that names it, the line, the cause and the way out. */
    public static ImportedTrace read(Path path, ReadOptions options) {
        return read(path, options, (events, share) -> {});
    }

    /** Does the same, and reports its progress. */
    public static ImportedTrace read(Path path, ReadOptions options, Progress progress) {
        return new TraceReader(path, Trace.MOST_EVENTS, progress).read(options);
    }

    ImportedTrace read(ReadOptions options) {
        if (Files.isDirectory(path)) {
            throw new BadInputException(name + ": is a folder; name a trace file in it");
        }
        try {
            return load(options);
        } catch (IOException e) {
            throw unreadable(e);
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause());
        } catch (OutOfMemoryError e) { // Caught out here, where all that was read is garbage again.
            throw new RunFailedException(name + ": out of memory after " + Messages.count(events, "event")
                    + "; give Java more, as with JDK_JAVA_OPTIONS=-Xmx8g, or keep a shorter stretch of the traffic");
        }
    }

    private ImportedTrace load(ReadOptions options) throws IOException {
        try (TraceBytes source = new TraceBytes(path)) {
            OptionalLong timeout = options.usesTimeouts() ? options.timeout() : OptionalLong.of(Long.MAX_VALUE);
            TraceBuilder builder = new TraceBuilder(timeout, limit, count -> checkpoint(count, source));
            if (Capture.recognise(source)) {
                readCapture(source, options, builder);
            } else {
                readText(source, options, builder);
            }
            try {
                return builder.build();
            } catch (BadInputException e) {
                throw e.at(name);
            }
        }
    }

    private void readCapture(TraceBytes source, ReadOptions options, TraceBuilder builder) throws IOException {
        refuseCsvOptions(options, "a packet capture");
        counted = true; // It has no rows to count.
        try {
            new Capture(options.serverPort(), limit, count -> checkpoint(count, source))
                    .read(source, Tshark.ON_PATH, builder);
        } catch (BadInputException e) {
            throw e.at(name);
        } catch (RunFailedException e) {
            throw new RunFailedException(name + ": " + e.getMessage(), e);
        }
    }

    private void readText(TraceBytes source, ReadOptions options, TraceBuilder builder) throws IOException {
        if (options.serverPort().isPresent()) {
            throw new BadInputException(
                    name + ": --server-port is for packet captures, and this is none; leave it out");
        }
        Optional<LogFormat> log = AccessLog.recognise(source);
        if (log.isPresent()) {
            refuseCsvOptions(options, "an access log");
            AccessLog.read(name, source, log.get(), builder);
        } else {
            CsvFile.read(name, source, csvLayout(source, options), options, builder);
        }
    }

    private CsvLayout csvLayout(TraceBytes source, ReadOptions options) throws IOException {
        try {
            return CsvLayout.find(name, source.peek(8 * TraceBytes.LONGEST_LINE), options.columns());
        } catch (BadInputException e) {
            AccessLog.refusePrefix(name, source);
            throw e;
        }
    }

    private void refuseCsvOptions(ReadOptions options, String format) {
        if (options.describesCsv()) {
            throw new BadInputException(name + ": is " + format
                    + ", and --columns, --time-unit and --time-format are for CSV; leave them out");
        }
    }

    /** A file that is on course to pass the limit has its rows counted, so that it is refused without the wait. */
    private void checkpoint(int count, TraceBytes source) {
        events = count;
        progress.update(count, source.share());
        if (counted || !(count / source.share() > limit)) {
            return;
        }
        counted = true;
        try (TraceBytes again = new TraceBytes(path)) {
            if (again.hasMoreRowsThan(limit + limit / 1_000L)) { // Titles and comments are rows but not events.
                throw EventBuffer.tooMany(limit);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RuntimeException unreadable(@Nullable IOException e) {
        if (e instanceof NoSuchFileException) {
            return new BadInputException(name + ": no such file; check the path");
        }
        if (e instanceof ZipException || e instanceof EOFException) {
            return new BadInputException(
                    name + ": the gzip data is damaged or cut short; copy or compress the file again");
        }
        String problem = e instanceof AccessDeniedException || e instanceof FileNotFoundException
                ? "cannot be opened; check its permissions"
                : "cannot be read (" + Messages.printable(String.valueOf(e)) + "); check the path and the disk";
        return new RunFailedException(name + ": " + problem, e);
    }
}
