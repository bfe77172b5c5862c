package dev.idlebench.spi;

import java.util.Map;

/** A named way to make {@link Evictor}s. The harness finds strategies with {@link java.util.ServiceLoader}. */
public interface Strategy {
    /** Returns the name used on the command line and in reports. */
    String name();

    /** Returns one line on how it works. */
    String description();

    /** Returns the name that it shares with its variants, which gives it its colour in charts. */
    default String family() {
        return name();
    }

    /** Returns its part in a comparison. */
    default Kind kind() {
        return Kind.OTHER;
    }

    /** Returns the names of its parameters, in lower case, with their present values as {@link #with} takes them. */
    default Map<String, String> parameters() {
        return Map.of();
    }

    /**
     * Returns this strategy with one parameter changed, as {@code --strategy name:parameter=value} asks. It may keep
     * its name: the harness adds the parameters to it.
     *
     * @throws IllegalArgumentException if the value will not do, with a message that says which ones will
     */
    default Strategy with(String parameter, String value) {
        throw new IllegalArgumentException(name() + " has no parameter " + parameter);
    }

    /** Returns how early and how late its evictors may be under these settings. */
    Accuracy accuracy(Settings settings);

    /** Returns a new evictor that tracks nothing. */
    Evictor create(Settings settings);
}
