package dev.idlebench.harness.cli.options;

import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Durations;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.Names;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.spi.Settings;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Reads the values of options, so that a bad one is reported under its option's name. */
public final class Converters {
    private Converters() {}

    public static <T> T parse(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException e) {
            throw e.at(option);
        }
    }

    /** Reads a comma list, in which a repeated value counts once. */
    public static <T> List<T> parseList(String option, String text, Function<String, T> parser) {
        return items(option, text).stream()
                .map(item -> parse(option, item, parser))
                .distinct()
                .toList();
    }

    public static List<String> items(String option, String text) {
        List<String> items = Stream.of(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
        if (items.isEmpty()) {
            throw new BadInputException(option + ": is empty; give a value or leave the option out");
        }
        return items;
    }

    public static long tick(String text) {
        long tick = Durations.parse(text);
        if (tick < Settings.MIN_TICK || tick > Settings.MAX_TICK) {
            throw new BadInputException(Messages.quote(text) + " is out of range; give a tick from 1us to 1h");
        }
        return tick;
    }

    public static Driver driver(String text) {
        return Names.find("driver", text, List.of(Driver.values()), Driver::label);
    }

    /** The command as it was typed, fit to paste into a shell. */
    public static String commandLine(CommandSpec spec) {
        return spec.root().commandLine().getParseResult().originalArgs().stream()
                .map(word -> word.matches("[\\w%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ", "idlebench ", ""));
    }
}
