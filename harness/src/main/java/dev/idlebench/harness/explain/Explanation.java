package dev.idlebench.harness.explain;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.spi.Strategy;
import java.util.ArrayList;
import java.util.List;

/**
 * One story as each strategy lived it.
 *
 * @param leftOut a line for each strategy that could not be drawn
 */
public record Explanation(Story story, List<Take> takes, List<String> leftOut) {
    public record Take(Strategy strategy, List<Frame> frames) {}

    /** Plays the story against each strategy. It fails only if none can be drawn. */
    public static Explanation of(Story story, List<Strategy> strategies) {
        List<Take> takes = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        boolean failed = false;
        for (Strategy strategy : strategies) {
            String name = Messages.printable(strategy.name());
            try {
                ForeignCode.call(() -> Player.play(story, strategy))
                        .ifPresentOrElse(
                                frames -> takes.add(new Take(strategy, frames)),
                                () -> leftOut.add(name + " cannot be drawn: it has no sketch() of its structure"));
            } catch (ForeignCode.Failure e) {
                failed = true;
                leftOut.add(name + " cannot be drawn: it " + e.getMessage());
            }
        }
        if (takes.isEmpty()) {
            String message = String.join("; ", leftOut) + "; use another --strategy, or see docs/your-own-strategy.md";
            throw failed ? new RunFailedException(message) : new BadInputException(message);
        }
        return new Explanation(story, takes, leftOut);
    }

    /** The moments at which anything happened to any strategy, in order. */
    public List<Moment> moments() {
        return takes.stream()
                .flatMap(take -> take.frames().stream())
                .map(Frame::moment)
                .distinct()
                .sorted()
                .toList();
    }
}
