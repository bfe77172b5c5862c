package dev.idlebench.harness.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Renders a page as one HTML file that needs no other. */
final class Html {
    private Html() {}

    static String render(Page page) {
        try (Reader template =
                new InputStreamReader(Objects.requireNonNull(Html.class.getResourceAsStream("page.html")), UTF_8)) {
            return Mustache.compiler()
                    .compile(template)
                    .execute(Map.of("title", SafeText.oneLine(page.title()), "body", render(page.blocks())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String escape(String text) {
        return Escapers.HTML.escape(SafeText.oneLine(text));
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
        } else if (block instanceof Block.Code code) {
            return tag("pre", escape(code.text()));
        } else if (block instanceof Block.Table table) {
            String rows =
                    table.rows().stream().map(row -> row(table, "td", row)).collect(joining("\n"));
            return tag("table", tag("thead", row(table, "th", table.header())) + tag("tbody", rows));
        } else if (block instanceof Block.Figure figure) {
            String image = "<img alt=\"" + escape(figure.caption()) + "\" src=\"data:image/png;base64,"
                    + Base64.getEncoder().encodeToString(figure.png().get()) + "\">";
            return tag("figure", image + tag("figcaption", escape(figure.caption())));
        }
        Block.Folded folded = (Block.Folded) block;
        return tag("details", tag("summary", escape(folded.summary())) + render(folded.blocks()));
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
