package dev.idlebench.harness.cli.options;

import dev.idlebench.harness.compare.Sweep;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.Names;
import dev.idlebench.harness.input.Sizes;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.harness.results.ops.Operation;
import dev.idlebench.harness.serve.echo.Timing;
import dev.idlebench.harness.timeouts.TimeoutAnalysis;
import dev.idlebench.spi.Settings;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;

/** Turn the text of options into values. {@code Main} reports a bad one under its option's name. */
public final class Converters {
    private Converters() {}

    public static final class ToDuration extends Converter<Long> {
        ToDuration() {
            super(Durations::parse);
        }
    }

    public static final class ToBalancerTimeout extends Converter<Long> {
        ToBalancerTimeout() {
            super(text -> text.strip().equalsIgnoreCase("none") ? TimeoutAnalysis.NO_BALANCER : Durations.parse(text));
        }
    }

    public static final class ToTick extends Converter<Long> {
        ToTick() {
            super(Converters::tick);
        }
    }

    public static final class ToSize extends Converter<Integer> {
        ToSize() {
            super(Sizes::parse);
        }
    }

    public static final class ToTiming extends Converter<Timing> {
        ToTiming() {
            super(Converters::timing);
        }
    }

    public static final class ToPercent extends Converter<BigDecimal> {
        ToPercent() {
            super(TimeoutAnalysis::percent);
        }
    }

    public static final class ToDurations extends Converter<CommaList<Long>> {
        ToDurations() {
            super(CommaList.parser(Durations::parse));
        }
    }

    public static final class ToTicks extends Converter<CommaList<Long>> {
        ToTicks() {
            super(CommaList.parser(Converters::tick));
        }
    }

    public static final class ToSizes extends Converter<CommaList<Integer>> {
        ToSizes() {
            super(CommaList.parser(Sizes::parse));
        }
    }

    public static final class ToTimings extends Converter<CommaList<Timing>> {
        ToTimings() {
            super(CommaList.parser(Converters::timing));
        }
    }

    public static final class ToDrivers extends Converter<CommaList<Driver>> {
        ToDrivers() {
            super(CommaList.parser(Converters::driver));
        }
    }

    public static final class ToOperations extends Converter<CommaList<Operation>> {
        ToOperations() {
            super(CommaList.parser(
                    text -> Names.find("operation", text, List.of(Operation.values()), Operation::label)));
        }
    }

    public static final class ToSweep extends Converter<Sweep> {
        ToSweep() {
            super(Sweep::parse);
        }
    }

    public static final class ToNames extends Converter<CommaList<String>> {
        ToNames() {
            super(CommaList.parser(name -> name));
        }
    }

    private static long tick(String text) {
        long tick = Durations.parse(text);
        if (tick < Settings.MIN_TICK || tick > Settings.MAX_TICK) {
            throw new BadInputException(Messages.quote(text) + " is out of range; give a tick from 1us to 1h");
        }
        return tick;
    }

    private static Timing timing(String text) {
        return Names.find("timing", text, List.of(Timing.values()), Timing::label);
    }

    private static Driver driver(String text) {
        return Names.find("driver", text, List.of(Driver.values()), Driver::label);
    }

    abstract static class Converter<T> implements ITypeConverter<T> {
        private final Function<String, T> parser;

        Converter(Function<String, T> parser) {
            this.parser = parser;
        }

        @Override
        public T convert(String text) {
            return parser.apply(text);
        }
    }
}
