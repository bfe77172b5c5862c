package dev.idlebench.harness.report.page;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders a page as Markdown for a git host. */
final class Markdown {
    // Inline markup; what would start a link or an emoji; what would start a list.
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*_\\[\\]<>|#&~$@]|:(?=\\S)|(?<=www)\\.|^[-+=](?=[-+= ]|$)|(?<=^\\d{1,9})[.)](?= |$)");

    private Markdown() {}

    static String render(Page page) {
        return "# " + escape(page.title()) + "\n\n" + render(page.blocks()) + "\n";
    }

    private static String render(List<Block> blocks) {
        return blocks.stream().map(Markdown::render).collect(joining("\n\n"));
    }

    private static String render(Block block) {
        if (block instanceof Block.Heading heading) {
            return "#".repeat(heading.level()) + " " + escape(heading.text());
        } else if (block instanceof Block.Paragraph paragraph) {
            return (paragraph.lead().isEmpty() ? "" : "**" + escape(paragraph.lead()) + "** ")
                    + escape(paragraph.text());
        } else if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream().map(item -> "- " + render(item)).collect(joining("\n"));
        } else if (block instanceof Block.Contents contents) {
            return IntStream.rangeClosed(1, contents.titles().size())
                    .mapToObj(n -> n + ". [" + escape(contents.titles().get(n - 1)) + "](#part-" + n + ")")
                    .collect(joining("\n"));
        } else if (block instanceof Block.Link link) {
            return "[" + escape(link.text()) + "](" + link.path() + ")";
        } else if (block instanceof Block.Anchor anchor) {
            return Html.anchor(anchor);
        } else if (block instanceof Block.Code code) {
            // A fence closes only on a line of its own, and the line inside is never just tildes.
            return "~~~\n" + SafeText.oneLine(code.text()).replaceAll("^~+$", "'$0'") + "\n~~~";
        } else if (block instanceof Block.Table table) {
            return table(table);
        } else if (block instanceof Block.Figure figure) {
            return "![" + escape(figure.caption()) + "](" + Drawing.Format.PNG.file(figure.stem()) + ")\n\n*"
                    + escape(figure.caption()) + "* [SVG](" + Drawing.Format.SVG.file(figure.stem()) + ")";
        }
        Block.Folded folded = (Block.Folded) block;
        return "<details><summary>" + Html.escape(folded.summary()).replace("[", "&#91;") + "</summary>\n\n"
                + render(folded.blocks()) + "\n\n</details>";
    }

    private static String table(Block.Table table) {
        String rule = IntStream.range(0, table.header().size())
                .mapToObj(column -> column < table.textColumns() ? ":--" : "--:")
                .collect(joining("|", "|", "|"));
        return Stream.concat(
                        Stream.of(row(table.header()), rule),
                        table.rows().stream().map(Markdown::row))
                .collect(joining("\n"));
    }

    private static String row(List<String> cells) {
        return cells.stream().map(Markdown::escape).collect(joining(" | ", "| ", " |"));
    }

    private static String escape(String text) {
        return MARKUP.matcher(SafeText.oneLine(text)).replaceAll("\\\\$0");
    }
}
