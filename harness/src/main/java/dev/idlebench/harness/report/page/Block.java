package dev.idlebench.harness.report.page;

import java.util.List;

/** A part of a page. Its strings are plain text: each renderer escapes them. */
public interface Block {
    /** A heading of level 2 or deeper: level 1 is the page's title. */
    record Heading(int level, String text) implements Block {}

    /** Text after a lead in bold, which may be empty. */
    record Paragraph(String lead, String text) implements Block {
        public Paragraph(String text) {
            this("", text);
        }
    }

    record Bullets(List<Paragraph> items) implements Block {}

    /** A list of links to the anchors 1, 2, 3 and so on. */
    record Contents(List<String> titles) implements Block {}

    /** A link to a relative path, which is safe as it is in a URL. */
    record Link(String text, String path) implements Block {}

    record Anchor(int number) implements Block {}

    /** One line to be copied as it is. */
    record Code(String text) implements Block {}

    /** A table whose first {@code textColumns} are aligned left, and the rest, being numbers, right. */
    record Table(int textColumns, List<String> header, List<List<String>> rows) implements Block {}

    /**
     * A chart, drawn in every format when the page is published.
     *
     * @param stem its relative name without an extension, safe as it is in a path and a URL
     */
    record Figure(String stem, String caption, Drawing chart) implements Block {}

    /** Blocks that stay hidden until the reader opens them. */
    record Folded(String summary, List<Block> blocks) implements Block {}
}
