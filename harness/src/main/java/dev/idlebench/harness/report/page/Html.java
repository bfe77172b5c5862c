package dev.idlebench.harness.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Renders a page as one HTML file that needs no other. */
final class Html {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <title>%1$s</title>
            <style>
            %2$s</style>
            </head>
            <body>
            <h1>%1$s</h1>
            %3$s
            </body>
            </html>
            """;

    private Html() {}

    static String render(Page page) {
        try (InputStream style = Objects.requireNonNull(Html.class.getResourceAsStream("page.css"))) {
            return PAGE.formatted(escape(page.title()), new String(style.readAllBytes(), UTF_8), render(page.blocks()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Safe between tags, and in an attribute however it is quoted. */
    static String escape(String text) {
        return SafeText.oneLine(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;")
                .replace("`", "&#x60;")
                .replace("=", "&#x3D;");
    }

    private static String render(List<Block> blocks) {
        return blocks.stream().map(Html::render).collect(joining("\n"));
    }

    private static String render(Block block) {
        if (block instanceof Block.Heading heading) {
            return tag("h" + heading.level(), escape(heading.text()));
        } else if (block instanceof Block.Paragraph paragraph) {
            return tag("p", inline(paragraph));
        } else if (block instanceof Block.Bullets bullets) {
            return tag(
                    "ul",
                    bullets.items().stream()
                            .map(item -> tag("li", inline(item)))
                            .collect(joining("\n")));
        } else if (block instanceof Block.Contents contents) {
            return tag(
                    "ol",
                    IntStream.range(0, contents.titles().size())
                            .mapToObj(i -> tag(
                                    "li",
                                    "<a href=\"#part-" + (i + 1) + "\">"
                                            + escape(contents.titles().get(i)) + "</a>"))
                            .collect(joining("\n")));
        } else if (block instanceof Block.Link link) {
            return tag("p", "<a href=\"" + link.path() + "\">" + escape(link.text()) + "</a>");
        } else if (block instanceof Block.Anchor anchor) {
            return anchor(anchor);
        } else if (block instanceof Block.Code code) {
            return tag("pre", escape(code.text()));
        } else if (block instanceof Block.Table table) {
            String rows =
                    table.rows().stream().map(row -> row(table, "td", row)).collect(joining("\n"));
            return tag("table", tag("thead", row(table, "th", table.header())) + tag("tbody", rows));
        } else if (block instanceof Block.Figure figure) {
            String image = "<img alt=\"" + escape(figure.caption()) + "\" src=\"data:image/png;base64,"
                    + Base64.getEncoder().encodeToString(figure.chart().draw(Drawing.Format.PNG)) + "\">";
            return tag("figure", image + tag("figcaption", escape(figure.caption())));
        }
        Block.Folded folded = (Block.Folded) block;
        return tag("details", tag("summary", escape(folded.summary())) + render(folded.blocks()));
    }

    static String anchor(Block.Anchor anchor) {
        return "<a id=\"part-" + anchor.number() + "\"></a>";
    }

    private static String inline(Block.Paragraph paragraph) {
        return (paragraph.lead().isEmpty() ? "" : tag("strong", escape(paragraph.lead())) + " ")
                + escape(paragraph.text());
    }

    private static String row(Block.Table table, String cell, List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(column -> "<" + cell + (column < table.textColumns() ? " class=\"text\">" : ">")
                        + escape(texts.get(column)) + "</" + cell + ">")
                .collect(joining("", "<tr>", "</tr>"));
    }

    private static String tag(String name, String html) {
        return "<" + name + ">" + html + "</" + name + ">";
    }
}
