package dev.idlebench.harness.workload;

import static java.util.stream.Collectors.toCollection;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;

/**
 * A crowd of clients in steady state, each of one of the given kinds, at random.
 *
 * @param dealt whether kinds are dealt like cards, so that every one is in use before any is used again
 */
record SteadyModel(String summary, List<ClientKind> kinds, boolean dealt) implements TrafficModel {
    private static final int LEAST_TIMED_EVENTS = 500_000;
    private static final int MOST_CLIENTS = 1 << 27;

    @Override
    public String description() {
        double clients = 1 / mean(ClientKind::heldShare);
        return clients < 1.05
                ? summary
                : summary + String.format(Locale.ROOT, "; %.1f clients for each connection held", clients);
    }

    @Override
    public long leadIn() {
        return kinds.stream().mapToLong(ClientKind::timeoutNanos).max().orElseThrow();
    }

    @Override
    public double estimatedEvents(int connections) {
        double clients = clients(connections);
        double perTimeout = clients * mean(ClientKind::eventsPerMicro) * leadIn() / 1e3;
        return perTimeout
                - (clients - 1) * mean(ClientKind::eventsBeforeJoining)
                + Math.max(2 * perTimeout, LEAST_TIMED_EVENTS);
    }

    @Override
    public Trace generate(int connections, long seed) {
        double clients = clients(connections);
        if (clients > MOST_CLIENTS) {
            throw new BadInputException("gaps outlast the timeout so far that too many clients are needed to keep the"
                    + " connections held; use shorter gaps, a longer timeout or fewer connections");
        }
        long leadIn = leadIn();
        // How long enough events take is a matter of chance: aim a little beyond, and further if that falls short.
        for (double margin = 1.02; ; margin *= 2) {
            double enoughEvents = margin * LEAST_TIMED_EVENTS / (clients * mean(ClientKind::eventsPerMicro));
            long horizon = horizon(leadIn / 1e3 + Math.max(2 * (leadIn / 1e3), enoughEvents));
            EventBuffer events = new EventMerger(horizon, into -> play((int) clients, seed, into, horizon)).events();
            int enough = events.countBefore(leadIn) + LEAST_TIMED_EVENTS;
            if (enough <= events.size()) {
                return events.toTrace(Math.max(3 * leadIn, events.time(enough - 1)));
            }
        }
    }

    private static long horizon(double micros) {
        if (micros * 1e3 >= Trace.LONGEST) {
            throw new BadInputException(
                    "it would last over 146 years; use a shorter timeout, shorter gaps or more connections");
        }
        return (long) micros + 1;
    }

    private void play(int clients, long seed, EventMerger merger, long horizon) {
        UniformRandomProvider random = RandomSource.XO_RO_SHI_RO_128_PP.create(seed);
        List<ClientKind.Player> players = kinds.stream()
                .map(kind -> kind.new Player(random, merger, horizon))
                .collect(toCollection(ArrayList::new));
        for (int client = 0; client < clients; client++) {
            int left = players.size() - (dealt ? client % players.size() : 0);
            int drawn = random.nextInt(left);
            if (client == 0) {
                players.get(drawn).playFirst();
            } else {
                players.get(drawn).playAnother();
            }
            if (dealt) {
                Collections.swap(players, drawn, left - 1);
            }
        }
    }

    private double clients(int connections) {
        return Math.rint(connections / mean(ClientKind::heldShare));
    }

    private double mean(ToDoubleFunction<ClientKind> property) {
        return kinds.stream().mapToDouble(property).average().orElseThrow();
    }
}
