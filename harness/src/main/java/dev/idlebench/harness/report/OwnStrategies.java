package dev.idlebench.harness.report;

import dev.idlebench.harness.input.Parameterised;
import dev.idlebench.harness.results.Contender;
import java.util.List;

/** Tells this project's strategies from those of plugins, which may claim any kind or family but no name that is taken. */
public final class OwnStrategies {
    /** Each is also the name of its tuned strategy. */
    static final List<String> FAMILIES = List.of("wheel-bucket", "wheel-hashed", "heap-timer", "sorted-list");

    private OwnStrategies() {}

    /** Whether it is the library or one of our classic or tuned strategies, with any parameters. */
    public static boolean include(Contender strategy) {
        String base = Parameterised.of(strategy.name()).base();
        return switch (strategy.role()) {
            case LIBRARY -> true;
            case CLASSIC, TUNED -> isFamilyName(base) || base.equals("wheel-linux");
            default -> false;
        };
    }

    /** Whether it names a family's tuned or classic strategy, without parameters. */
    public static boolean isFamilyName(String name) {
        return FAMILIES.contains(name.replaceFirst("-classic$", ""));
    }
}
