package dev.idlebench.testkit;

import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** What every group of cases shares. The groups form a chain that ends in {@link EvictorContract}. */
abstract class ContractBase {
    private static final int LONGEST_EXCUSED_GAP_IN_TICKS = 500;

    /** Returns the strategy under test. */
    protected abstract Strategy strategy();

    /**
     * Returns the demands that the strategy's library cannot meet, each with the reason. Their cases are reported as
     * skipped. A classic or tuned strategy may have none.
     */
    protected Map<Excuse, String> excuses() {
        return Map.of();
    }

    /**
     * Returns whether a touch leaves the id where it was filed, for a poll to move later. If so, the contract also
     * checks that a poll examines at most 1,024 such ids. The default is false.
     */
    protected boolean touchesLazily() {
        return false;
    }

    /**
     * Returns whether every overdue id gets its turn when drains keep being cut short. If so, the contract also checks
     * that none waits while all the others are evicted three times over. The default is false.
     */
    protected boolean isFairUnderOverload() {
        return false;
    }

    /** Returns how long one case may run before the strategy is taken to hang. The default is one minute. */
    protected Duration patience() {
        return Duration.ofMinutes(1);
    }

    final Optional<String> reasonToSkip(Method test) {
        OnlyIf onlyIf = test.getAnnotation(OnlyIf.class);
        if (onlyIf != null && !claims(onlyIf.value())) {
            return Optional.of("only for a strategy that claims " + onlyIf.value());
        }
        return Optional.ofNullable(test.getAnnotation(Excusable.class))
                .map(excusable -> excuses().get(excusable.value()))
                .map(reason -> "excused: " + reason);
    }

    private boolean claims(OnlyIf.Claim claim) {
        return switch (claim) {
            case TUNED -> strategy().kind() == Kind.TUNED;
            case TOUCHES_LAZILY -> touchesLazily();
            case FAIR_UNDER_OVERLOAD -> isFairUnderOverload();
        };
    }

    /** Returns a model for random gaps, which it cuts short for a strategy that pays for each tick. */
    final Model model(Settings settings) {
        Model model = new Model(strategy(), settings);
        if (excuses().containsKey(Excuse.CHEAP_GAPS)) {
            model.limitGaps(LONGEST_EXCUSED_GAP_IN_TICKS * settings.tick());
        }
        return model;
    }
}
