package dev.idlebench.harness.input;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.function.Function;

/** Looks things up by the name that a user typed. */
public final class Names {
    private Names() {}

    /**
     * Returns the one of {@code known} that has this name, in any letter case.
     *
     * @param what what is sought, such as "workload"
     * @throws BadInputException listing the known names, if none matches
     */
    public static <T> T find(String what, String typed, Collection<T> known, Function<T, String> name) {
        for (T candidate : known) {
            if (name.apply(candidate).equalsIgnoreCase(typed.strip())) {
                return candidate;
            }
        }
        throw new BadInputException("unknown " + what + " " + Messages.quote(typed) + "; choose from "
                + known.stream().map(name).collect(joining(", ")));
    }
}
