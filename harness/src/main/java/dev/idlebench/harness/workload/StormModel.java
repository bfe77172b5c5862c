package dev.idlebench.harness.workload;

import static dev.idlebench.harness.input.Durations.format;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.trace.EventKind;
import dev.idlebench.harness.trace.Trace;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;

/** Everyone connects at once and later falls silent at once, as when a network fails. Times are nanoseconds. */
record StormModel(long ramp, long period, long until, long end, long timeout) implements TrafficModel {
    StormModel {
        if (ramp > until || until > end) {
            throw new BadInputException(
                    "ramp (%s), until (%s) and end (%s) are out of order; make each at least the one before"
                            .formatted(format(ramp), format(until), format(end)));
        }
    }

    @Override
    public String description() {
        return "all connect within %s and send every %s until %s, then fall silent; ends at %s; timeout %s"
                .formatted(format(ramp), format(period), format(until), format(end), format(timeout));
    }

    @Override
    public long leadIn() {
        return 0;
    }

    @Override
    public double estimatedEvents(int connections) {
        double first = Math.ceil((double) until / period);
        return first + (connections - 1.0) * (messagesSummedOver(until) - messagesSummedOver(until - ramp)) / ramp;
    }

    /** The integral of ceil(t / period), the messages sent in a time t, from 0 to {@code time}. */
    private double messagesSummedOver(long time) {
        double periods = Math.floor((double) time / period);
        return (periods + 1) * (time - periods * period / 2);
    }

    @Override
    public Trace generate(int connections, long seed) {
        return new EventMerger(until / 1_000, into -> play(connections, seed, into))
                .events()
                .toTrace(end);
    }

    private void play(int connections, long seed, EventMerger merger) {
        UniformRandomProvider random = RandomSource.XO_RO_SHI_RO_128_PP.create(seed);
        for (int connection = 0; connection < connections; connection++) {
            long open = connection == 0 ? 0 : random.nextLong(ramp / 1_000);
            merger.open(open, timeout);
            for (long now = open + period / 1_000; now < until / 1_000; now += period / 1_000) {
                merger.add(now, EventKind.DATA, timeout);
            }
        }
    }
}
