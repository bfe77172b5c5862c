package dev.idlebench.harness.report;

import dev.idlebench.harness.input.Parameterised;
import dev.idlebench.harness.results.Contender;
import java.util.List;

/** Tells this project's strategies from those of plugins, which may claim any kind or family but no name that is taken. */
public final class OwnStrategies {
    /** Each is also the name of its tuned strategy. */
    public static final List<String> FAMILIES = List.of("wheel-bucket", "wheel-hashed", "heap-timer", "sorted-list");

    private OwnStrategies() {}

    /**
     * Whether it is the library or a family's classic or tuned strategy, with any parameters. These are at most a few
     * ticks late, as the peers are; {@code wheel-linux} is much later, so it never counts as our best.
     */
    public static boolean include(Contender strategy) {
        return switch (strategy.role()) {
            case LIBRARY -> true;
            case CLASSIC, TUNED ->
                isFamilyName(Parameterised.of(strategy.name()).base());
            default -> false;
        };
    }

    /** Whether it is one of those, or {@code wheel-linux}. */
    public static boolean isBuiltIn(Contender strategy) {
        return include(strategy) || Parameterised.of(strategy.name()).base().equals("wheel-linux");
    }

    /** Whether it names a family's tuned or classic strategy, without parameters. */
    public static boolean isFamilyName(String name) {
        return FAMILIES.contains(name.replaceFirst("-classic$", ""));
    }
}
