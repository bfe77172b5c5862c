package dev.idlebench.netty.bench;

import static dev.idlebench.netty.bench.Contender.NETTY;
import static dev.idlebench.netty.bench.Contender.PASS_THROUGH;
import static dev.idlebench.netty.bench.Contender.SHARED;

import dev.idlebench.rounds.Estimate;
import dev.idlebench.rounds.Excess;
import io.netty.util.Version;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;

/** The README of the published results, from one JMH result for each fork in the order of the rounds. */
record ResultsPage(List<RunResult> timed, List<RunResult> steady) {
    String markdown() {
        StringBuilder page = new StringBuilder(format(
                """
                # SharedIdleStateHandler against IdleStateHandler

                %,d channels on one event loop in virtual time, with Netty %s on %s %s, %s %s, %d cores.
                Intervals are 95%%. For the cost over the pass-through, each fork is set against that of its round.
                [docs/netty.md](../../docs/netty.md) explains the method. This page and the raw JMH results beside it
                are written by:

                ```sh
                mvn -Pnetty-benchmark -pl netty -am -DskipTests test
                ```
                """,
                HandlerBenchmark.CHANNELS,
                Version.identify().get("netty-handler").artifactVersion(),
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors()));
        for (Traffic traffic : Traffic.values()) {
            page.append(format(
                    """

                    ## %s

                    %d forks for each handler.

                    | Handler | ns a read | Over the pass-through | Bytes a channel over the pass-through | Timer wake-ups a second |
                    |---|--:|--:|--:|--:|
                    """,
                    traffic.name().toLowerCase(Locale.ROOT),
                    forks(timed, traffic, SHARED).size()));
            for (Contender contender : Contender.values()) {
                page.append(row(traffic, contender));
            }
            page.append(format(
                    "\nA whole read with %s costs %s as much. Over the pass-through, the ratio is %s.\n",
                    NETTY.label,
                    cost(traffic, NETTY).over(cost(traffic, SHARED)).times(),
                    extra(traffic, NETTY)
                            .over(extra(traffic, SHARED))
                            .map(Excess.Ratio::times)
                            .orElse("undecided")));
            page.append(format(
                    "\nWhile no channel ends, %s allocates %.4f bytes a read and %s %.4f.\n",
                    NETTY.label,
                    mean(steady, traffic, NETTY, Meters.ALLOCATED),
                    SHARED.label,
                    mean(steady, traffic, SHARED, Meters.ALLOCATED)));
        }
        return page.toString();
    }

    private String row(Traffic traffic, Contender contender) {
        return format(
                "| %s | %s | %s | %.0f | %.1f |\n",
                contender.label,
                cost(traffic, contender).withInterval(),
                contender == PASS_THROUGH ? "0" : extra(traffic, contender).withMargin(),
                retained(traffic, contender) - retained(traffic, PASS_THROUGH),
                mean(timed, traffic, contender, Meters.WAKE_UPS));
    }

    /** The first round weighs the heap after its last lap. JMH's score would spread that over all the laps. */
    private double retained(Traffic traffic, Contender contender) {
        RunResult first = forks(timed, traffic, contender).get(0);
        return first.getSecondaryResults().get(Meters.RETAINED).getStatistics().getMax();
    }

    private Estimate cost(Traffic traffic, Contender contender) {
        return Estimate.of(nanosPerRead(traffic, contender));
    }

    private Excess extra(Traffic traffic, Contender contender) {
        return new Excess(nanosPerRead(traffic, contender), nanosPerRead(traffic, PASS_THROUGH));
    }

    private double[] nanosPerRead(Traffic traffic, Contender contender) {
        return forks(timed, traffic, contender).stream()
                .mapToDouble(fork -> fork.getPrimaryResult().getScore() / meter(fork, Meters.READS))
                .toArray();
    }

    private static double mean(List<RunResult> results, Traffic traffic, Contender contender, String meter) {
        return forks(results, traffic, contender).stream()
                .mapToDouble(fork -> meter(fork, meter))
                .average()
                .orElseThrow();
    }

    private static double meter(RunResult fork, String name) {
        return fork.getSecondaryResults().get(name).getScore();
    }

    private static List<RunResult> forks(List<RunResult> results, Traffic traffic, Contender contender) {
        return results.stream()
                .filter(fork -> fork.getParams().getParam("traffic").equals(traffic.name()))
                .filter(fork -> fork.getParams().getParam("contender").equals(contender.name()))
                .toList();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
