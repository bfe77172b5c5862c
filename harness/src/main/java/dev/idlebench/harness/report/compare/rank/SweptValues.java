package dev.idlebench.harness.report.compare.rank;

import dev.idlebench.harness.input.Durations;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a sweep's values as numbers where they all are of one kind: durations, sizes, percentages or plain numbers. */
public final class SweptValues {
    private static final Pattern NUMBER = Pattern.compile(
            "([-+]?(?:\\d[\\d_]{0,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:e[-+]?\\d{1,2})?)\\s*(%|\\p{L}{0,12})");

    /** What each kind's units are worth. {@code m} is a minute among durations, and a million among sizes. */
    private static final List<Function<String, Optional<Double>>> KINDS = List.of(
            unit -> Durations.unit(unit).map(time -> (double) time.toNanos(1)),
            unit -> Optional.ofNullable(Map.of("", 1.0, "k", 1e3, "m", 1e6).get(unit)),
            unit -> Optional.ofNullable(Map.of("", 1.0, "%", 0.01).get(unit)),
            unit -> Optional.ofNullable(Map.of("x", 1.0).get(unit)));

    private SweptValues() {}

    /** A number for each value, unless some are words, or are of different kinds, or mean the same. */
    public static Optional<List<Double>> numbers(List<String> values) {
        return KINDS.stream()
                .map(kind -> values.stream()
                        .flatMap(value -> number(value, kind).stream())
                        .distinct()
                        .toList())
                .filter(numbers -> numbers.size() == values.size())
                .findFirst();
    }

    /** Whether it is a number with at most a unit after it. */
    public static boolean isNumber(String value) {
        return numbers(List.of(value)).isPresent();
    }

    /** In rising order if they are numbers, and otherwise as they are. */
    static List<String> sorted(List<String> values) {
        return numbers(values)
                .map(numbers -> values.stream()
                        .sorted(Comparator.comparing(value -> numbers.get(values.indexOf(value))))
                        .toList())
                .orElse(values);
    }

    private static Optional<Double> number(String value, Function<String, Optional<Double>> kind) {
        Matcher form = NUMBER.matcher(value.toLowerCase(Locale.ROOT));
        if (!form.matches()) {
            return Optional.empty();
        }
        double number = Double.parseDouble(form.group(1).replace("_", ""));
        // Zero needs no unit.
        return number == 0 && form.group(2).isEmpty()
                ? Optional.of(0.0)
                : kind.apply(form.group(2)).map(unit -> number * unit);
    }
}
