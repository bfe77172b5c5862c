package dev.idlebench.harness.report.page;

import dev.idlebench.harness.report.page.Block.Paragraph;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One question of a {@link Paper}, with one chart and the answer.
 *
 * @param answer whose lead is the finding: a sentence that can stand alone
 * @param below the command that measures it again, and anything that is folded away
 */
public record Section(String question, Optional<Block> chart, Paragraph answer, List<Block> below) {
    /** The first of several like sections, with the others folded into it. */
    public static Optional<Section> leading(List<Section> alike) {
        return alike.stream().findFirst().map(first -> first.folding(alike.subList(1, alike.size())));
    }

    public Section folding(List<Section> others) {
        Stream<Block> folded = others.stream().map(other -> new Block.Folded(other.question, other.body()));
        return new Section(
                question, chart, answer, Stream.concat(below.stream(), folded).toList());
    }

    List<Block> body() {
        return Stream.of(chart.stream(), Stream.of(answer), below.stream())
                .<Block>flatMap(blocks -> blocks)
                .toList();
    }
}
