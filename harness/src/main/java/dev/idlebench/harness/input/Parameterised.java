package dev.idlebench.harness.input;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The name of a workload or strategy with the parameters that were given to it, as in {@code chatty:gap=2s:last=5%}.
 *
 * @param parameters in the order given, with their names in lower case; one that was given no value has an empty one
 */
public record Parameterised(String base, Map<String, String> parameters) {
    /** Takes any text, and leaves it to the owner of the parameters to judge them. */
    public static Parameterised of(String text) {
        List<String> parts = List.of(text.split(":", -1));
        Parameterised name = new Parameterised(parts.get(0).strip(), Map.of());
        for (String part : parts.subList(1, parts.size())) {
            String[] pair = part.split("=", 2);
            name = name.with(pair[0], pair.length < 2 ? "" : pair[1]);
        }
        return name;
    }

    /** As {@link #of}, for what a user typed: it refuses a parameter that is given twice. */
    public static Parameterised typed(String text) {
        Parameterised name = of(text);
        if (name.parameters.size() < text.chars().filter(c -> c == ':').count()) {
            throw new BadInputException(Messages.quote(text) + ": a parameter is given twice; keep one");
        }
        return name;
    }

    public Parameterised with(String parameter, String value) {
        Map<String, String> changed = new LinkedHashMap<>(parameters);
        changed.put(parameter.strip().toLowerCase(Locale.ROOT), value.strip());
        return new Parameterised(base, Collections.unmodifiableMap(changed));
    }

    public Parameterised without(String parameter) {
        Map<String, String> changed = new LinkedHashMap<>(parameters);
        changed.remove(parameter);
        return new Parameterised(base, Collections.unmodifiableMap(changed));
    }

    @Override
    public String toString() {
        return parameters.entrySet().stream().map(pair -> ":" + pair).collect(joining("", base, ""));
    }
}
