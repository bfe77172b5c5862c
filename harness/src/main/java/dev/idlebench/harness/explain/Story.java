package dev.idlebench.harness.explain;

import static dev.idlebench.harness.trace.EventKind.CLOSE;
import static dev.idlebench.harness.trace.EventKind.DATA;
import static dev.idlebench.harness.trace.EventKind.OPEN;
import static dev.idlebench.spi.support.SketchText.seconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.replay.TraceCompiler;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import dev.idlebench.spi.Settings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A few events on a few connections, in time order.
 *
 * @param setting a sentence or two that set the scene
 * @param names what each connection is called, by its id
 */
public record Story(String setting, List<String> names, List<Event> events, Settings settings) {
    public static final int MOST_EVENTS = 200;
    public static final int MOST_CONNECTIONS = 26;

    /** The timeout of muduo's example. */
    public static final long TIMEOUT = 8_000_000_000L;

    public record Event(long time, int id, EventKind kind, long timeout) {}

    /**
     * The default. It starts late so as to cross tick 64, or no slot would cascade. A speaks while it is a heap's root,
     * so that it sifts, and again just before its deadline, when the classic ring has evicted it.
     */
    public static Story builtIn(long timeout, long tick) {
        List<Event> events = List.of(
                event(52_400, 'A', OPEN, timeout),
                event(53_700, 'B', OPEN, timeout),
                event(54_200, 'C', OPEN, timeout),
                event(54_800, 'D', OPEN, timeout),
                event(56_500, 'A', DATA, timeout),
                event(57_300, 'E', OPEN, timeout),
                event(58_600, 'C', DATA, timeout),
                event(59_200, 'D', CLOSE, timeout),
                event(64_300, 'A', DATA, timeout));
        String setting = "Five clients come to a server that has been up for 52 s, and that evicts a connection after "
                + seconds(timeout) + " of silence. A tick is " + seconds(tick) + ".";
        return new Story(setting, letters(5), events, new Settings(0, tick, timeout, 5));
    }

    /** A user's trace, or a {@link BadInputException} if it is too large to draw. */
    public static Story of(String file, Trace trace, long tick) {
        if (trace.size() > MOST_EVENTS || trace.connectionCount() > MOST_CONNECTIONS) {
            throw tooLarge(
                    file,
                    Messages.count(trace.size(), "event") + " on "
                            + Messages.count(trace.connectionCount(), "connection"));
        }
        List<Event> events = IntStream.range(0, trace.size())
                .mapToObj(at -> new Event(trace.time(at), trace.connection(at), trace.kind(at), trace.timeout(at)))
                .toList();
        long timeout = TraceCompiler.typicalTimeout(trace);
        String setting = Messages.printable(file) + " has " + Messages.count(trace.connectionCount(), "connection")
                + ", lettered as they appear. Times count from its first event. "
                + (trace.hasOneTimeout() ? "The timeout is " + seconds(timeout) : "The timeouts differ")
                + ". A tick is " + seconds(tick) + ".";
        return new Story(
                setting,
                letters(trace.connectionCount()),
                events,
                new Settings(0, tick, timeout, trace.connectionCount()));
    }

    public static BadInputException tooLarge(String file, String size) {
        return new BadInputException(
                file + ": has " + size + ", and explain draws at most " + MOST_EVENTS + " events on " + MOST_CONNECTIONS
                        + " connections; keep the rows of a few connections, or replay it all with compare");
    }

    /** What happens at a moment. */
    public String heading(Moment moment) {
        if (moment.equals(Moment.START)) {
            return "Nobody has connected yet";
        }
        if (moment.isWakeUp()) {
            return "A timer goes off";
        }
        Event event = events.get(moment.event());
        return names.get(event.id())
                + switch (event.kind()) {
                    case OPEN -> " connects";
                    case DATA -> " sends data";
                    case CLOSE -> " hangs up";
                };
    }

    private static Event event(long millis, char name, EventKind kind, long timeout) {
        return new Event(MILLISECONDS.toNanos(millis), name - 'A', kind, timeout);
    }

    private static List<String> letters(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> Character.toString('A' + id))
                .toList();
    }
}
