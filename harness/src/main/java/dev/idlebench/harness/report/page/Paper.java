package dev.idlebench.harness.report.page;

import dev.idlebench.harness.report.page.Block.Heading;
import dev.idlebench.harness.report.page.Block.Paragraph;
import java.util.ArrayList;
import java.util.List;

/**
 * A page that reads like a short paper: the findings, the contents, a section for each question, and the rest.
 *
 * @param introduction what stands before the findings
 * @param caveats what a reader must know of all the findings
 * @param appendix under headings of level 2, which join the contents
 */
public record Paper(
        String title, List<Block> introduction, List<Section> sections, List<Block> caveats, List<Block> appendix) {
    public Block findings() {
        return new Block.Bullets(sections.stream()
                .map(section -> new Paragraph(section.answer().lead()))
                .toList());
    }

    public Page page() {
        List<Block> body = new ArrayList<>();
        for (Section section : sections) {
            body.add(new Heading(2, section.question()));
            body.addAll(section.body());
        }
        body.addAll(appendix);

        List<String> headings = new ArrayList<>();
        List<Block> anchored = new ArrayList<>();
        for (Block block : body) {
            if (block instanceof Heading heading && heading.level() == 2) {
                headings.add(heading.text());
                anchored.add(new Block.Anchor(headings.size()));
            }
            anchored.add(block);
        }

        List<Block> blocks = new ArrayList<>(introduction);
        blocks.add(findings());
        blocks.addAll(caveats);
        blocks.addAll(List.of(new Heading(2, "Contents"), new Block.Contents(headings)));
        blocks.addAll(anchored);
        return new Page(title, blocks);
    }
}
