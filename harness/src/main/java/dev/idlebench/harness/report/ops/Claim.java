package dev.idlebench.harness.report.ops;

import dev.idlebench.harness.report.OwnStrategies;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.ops.Operation;
import java.util.Optional;

/** What docs/strategies.md says that an operation costs, with its deferred work where a suite counts that. */
enum Claim {
    CONSTANT("O(1)"),
    LOGARITHMIC("O(log n)"),
    LINEAR("O(n)");

    private final String label;

    Claim(String label) {
        this.label = label;
    }

    /** Nothing is claimed for a peer or a plugin. */
    static Optional<Claim> of(Contender strategy, Operation operation) {
        if (strategy.role() != Contender.Role.CONTROL && !OwnStrategies.isBuiltIn(strategy)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (strategy.name()) {
                    case Operation.HEAP ->
                        operation == Operation.BUILD || operation == Operation.BUILD_WORST ? CONSTANT : LOGARITHMIC;
                    case "heap-timer" ->
                        operation == Operation.TOUCH || operation == Operation.TOUCH_MIXED ? CONSTANT : LOGARITHMIC;
                    case "sorted-list-classic" -> operation == Operation.TOUCH_MIXED ? LINEAR : CONSTANT;
                    default -> CONSTANT;
                });
    }

    String label() {
        return label;
    }

    /** How many times the cost it allows from one size to another. */
    double growth(int from, int to) {
        return switch (this) {
            case CONSTANT -> 1;
            case LOGARITHMIC -> Math.log(Math.max(2, to)) / Math.log(Math.max(2, from));
            case LINEAR -> (double) to / from;
        };
    }
}
