package dev.idlebench.harness.report.timeouts;

import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.timeouts.Evidence;
import dev.idlebench.harness.results.timeouts.Heartbeat;
import dev.idlebench.harness.results.timeouts.Outcome;
import dev.idlebench.harness.results.timeouts.TimeoutStudy;
import dev.idlebench.harness.results.timeouts.TraceProfile;
import java.util.List;
import java.util.stream.Stream;

/** The phrases that the parts of a report on timeouts share. */
final class TimeoutWords {
    private TimeoutWords() {}

    static String name(Outcome outcome) {
        return Durations.readable(outcome.timeoutNanos());
    }

    /** A measured time: to three digits, or to the minute if it is long. */
    static String time(long nanos) {
        return nanos < Durations.LONG ? Numbers.duration((double) nanos) : Durations.rough(nanos);
    }

    /** How long the trace is, for judging a timeout. */
    static String lasts(TraceProfile profile) {
        return "lasts " + time(profile.unbrokenNanos())
                + (profile.unbrokenNanos() < profile.spanNanos() ? " without a lull" : "");
    }

    /** Such as "1 connection" or "2.5 connections". */
    static String amount(double value, String noun) {
        String number = Numbers.brief(value, 3);
        return number + " " + noun + (number.equals("1") ? "" : "s");
    }

    static String period(Heartbeat beat) {
        return time(beat.peak().medianNanos());
    }

    static String heartbeats(List<Heartbeat> beats) {
        return "the " + list(beats.stream().map(TimeoutWords::period), "and")
                + (beats.size() == 1 ? " heartbeat" : " heartbeats");
    }

    /** What a study counts: a cut trace shows only the reconnects that a shorter timeout would add. */
    static String reconnect(Evidence evidence) {
        return evidence.isCut() ? "added reconnect" : "reconnect";
    }

    /** A count at the size that was asked for. */
    static String count(TimeoutStudy study, long count) {
        return study.connections().isPresent()
                ? Numbers.brief(study.scale() * (double) count, 3)
                : Numbers.count(count);
    }

    static String share(long part, long whole) {
        return Numbers.percent((double) part / (double) whole);
    }

    /** Such as "40% fewer reconnects" or "2.5 times the reconnects". */
    static String change(double from, double to, String things) {
        if (to == from) {
            return (to == 0 ? "no " : "as many ") + things;
        }
        if (to < from) {
            return (to == 0 ? "no " : Numbers.percent(1 - to / from) + " fewer ") + things;
        }
        return (to < 2 * from ? Numbers.percent(to / from - 1) + " more " : Numbers.brief(to / from, 2) + " times the ")
                + things;
    }

    /** Such as "a, b and c"; empty if there are no items. */
    static String list(Stream<String> items, String conjunction) {
        List<String> all = items.toList();
        int last = all.size() - 1;
        return last < 1
                ? String.join("", all)
                : String.join(", ", all.subList(0, last)) + " " + conjunction + " " + all.get(last);
    }
}
