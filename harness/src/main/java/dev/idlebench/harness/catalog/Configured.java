package dev.idlebench.harness.catalog;

import static java.util.Objects.requireNonNull;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.Names;
import dev.idlebench.harness.input.Parameterised;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A strategy that was given parameters, under a name that shows them. */
public record Configured(String name, Strategy plain, Strategy changed) implements Strategy {
    /** Finds a strategy by a text such as {@code wheel-linux:shift=2}, or throws {@link BadInputException}. */
    public static Strategy find(String text, List<Strategy> known) {
        // A plugin's own name may hold a colon.
        boolean whole = known.stream().anyMatch(strategy -> strategy.name().equalsIgnoreCase(text.strip()));
        Parameterised asked = whole ? new Parameterised(text, Map.of()) : Parameterised.typed(text);
        Strategy plain = Names.find("strategy", asked.base(), known, Strategy::name);
        Strategy changed = plain;
        for (Map.Entry<String, String> parameter : asked.parameters().entrySet()) {
            try {
                changed = with(changed, parameter.getKey(), parameter.getValue());
            } catch (BadInputException e) {
                throw e.at("strategy " + Messages.printable(plain.name()));
            }
        }
        return asked.parameters().isEmpty()
                ? plain
                : new Configured(new Parameterised(plain.name(), asked.parameters()).toString(), plain, changed);
    }

    /** The strategy as it was before any parameter. */
    static Strategy plainOf(Strategy strategy) {
        return strategy instanceof Configured configured ? configured.plain : strategy;
    }

    private static Strategy with(Strategy strategy, String typed, String value) {
        try {
            Map<String, String> present = ForeignCode.call(() -> new LinkedHashMap<>(strategy.parameters()));
            if (present.isEmpty()) {
                throw new BadInputException("takes no parameters; leave " + Messages.quote(typed) + " out");
            }
            String name = Names.find("parameter", typed, present.keySet(), key -> key);
            if (value.isEmpty()) {
                throw new BadInputException(name + " has no value; write it like " + name + "=" + present.get(name));
            }
            return ForeignCode.call(() -> Plugin.checked(requireNonNull(strategy.with(name, value), "with() is null")));
        } catch (ForeignCode.Failure e) {
            String setting = Messages.quote(typed + "=" + value);
            throw e.getCause() instanceof IllegalArgumentException refusal
                    ? new BadInputException(setting + " is refused: " + refusal.getMessage(), e)
                    : new BadInputException(
                            "given " + setting + " it " + e.getMessage() + "; fix it and build again", e);
        }
    }

    @Override
    public String description() {
        return changed.description();
    }

    @Override
    public String family() {
        return plain.family();
    }

    @Override
    public Kind kind() {
        return changed.kind();
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return changed.accuracy(settings);
    }

    @Override
    public Evictor create(Settings settings) {
        return changed.create(settings);
    }
}
