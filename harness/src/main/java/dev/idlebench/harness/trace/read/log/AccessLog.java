package dev.idlebench.harness.trace.read.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.read.shared.TraceBuilder;
import dev.idlebench.harness.trace.read.shared.TraceBytes;
import dev.idlebench.harness.trace.read.time.Times;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a web server's access log into a builder. Real logs hold stray lines, so some are passed over and counted. */
public final class AccessLog {
    private static final int BYTES_SEARCHED = 2 * TraceBytes.LONGEST_LINE;
    private static final int LINES_SEARCHED = 20;
    /** The start of a line, up to what would end a CSV's cell. */
    private static final Pattern FIRST_CELL = Pattern.compile("[^,;\t\"]{1,512}");

    private AccessLog() {}

    /** Returns the format of the first request near the start, if there is one. */
    public static Optional<LogFormat> recognise(TraceBytes source) throws IOException {
        return firstLines(source).stream()
                .flatMap(line -> Stream.of(LogFormat.values())
                        .filter(format -> format.matcher().reset(line).lookingAt()))
                .findFirst();
    }

    /** Throws if a file that nothing could read is a log whose lines have a prefix, as from syslog or Docker. */
    public static void refusePrefix(String name, TraceBytes source) throws IOException {
        for (String line : firstLines(source)) {
            Matcher cell = FIRST_CELL.matcher(line);
            Matcher request = LogFormat.COMMON.matcher();
            if (cell.lookingAt() && request.reset(cell.group()).find()) {
                throw new BadInputException(name + ": is an access log with "
                        + Messages.quote(line.substring(0, request.start())) + " before the client; strip that prefix,"
                        + " as with grep -oE '([^ ]+ ){3}\\[[0-9]{2}/.*'");
            }
        }
    }

    private static List<String> firstLines(TraceBytes source) throws IOException {
        return new String(source.peek(BYTES_SEARCHED), UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(String::trim)
                .filter(line -> !line.isEmpty())
                .limit(LINES_SEARCHED)
                .toList();
    }

    public static void read(String name, TraceBytes source, LogFormat format, TraceBuilder builder) throws IOException {
        LineReader lines = new LineReader(source.bytes());
        Matcher request = format.matcher();
        Times times = format.times();
        String stamp = "";
        long time = 0;
        long requests = 0;
        long skipped = 0;
        long firstSkipped = 0;
        try {
            for (String line; (line = lines.next()) != null; ) {
                if (request.reset(line).lookingAt()) {
                    String next = request.group("time");
                    time = next.equals(stamp) ? time : times.parse(next); // A busy second repeats its stamp.
                    stamp = next;
                    builder.add(time, request.group("connection"), EventKind.DATA, TraceBuilder.UNCHANGED);
                    requests++;
                } else if (!line.isEmpty() && skipped++ == 0) {
                    firstSkipped = lines.number();
                }
            }
        } catch (BadInputException e) {
            throw e.at(name + ":" + lines.number());
        }
        if (skipped > requests) {
            throw new BadInputException(name + ":" + firstSkipped + ": this line and most others are not in the format"
                    + " of the first request; keep the lines of one log format");
        }
        builder.setOrigin(format.origin);
        builder.note(format.note);
        if (skipped > 0) {
            builder.note("Dropped " + Messages.count(skipped, "line") + " in another format, the first at line "
                    + firstSkipped + ".");
        }
    }
}
