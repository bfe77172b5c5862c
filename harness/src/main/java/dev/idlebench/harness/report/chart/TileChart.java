package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.chart.image.Canvas;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.SafeText;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A grid of tiles, each of which names what it stands for, so that colour only repeats what the text says. The shorter
 * side runs across, where room is scarce.
 *
 * @param tiles for each of the first side's labels, one for each of the second's
 */
public record TileChart(Title title, Side first, Side second, List<List<Tile>> tiles) implements Drawing {
    private static final int LINE = 17;
    private static final int PADDING = 8;
    private static final int DOT = 16;
    private static final int STRIPE = 18;
    private static final int WIDEST_LABEL = 120;
    private static final int Y_TITLE = 34;
    private static final int EMPTY = 0xf0f1f3;

    public record Side(String title, List<String> labels) {}

    /** Its items share its colour in stripes, and the note stands below their names. */
    public record Tile(List<LegendItem> items, String note) {}

    private record TextLine(String text, Font font, Optional<Look> dot, int indent) {}

    @Override
    public byte[] draw(Format format) {
        if (first.labels().size() > second.labels().size()) {
            List<List<Tile>> turned = IntStream.range(0, second.labels().size())
                    .mapToObj(
                            row -> tiles.stream().map(column -> column.get(row)).toList())
                    .toList();
            return new TileChart(title, /* first= */ second, /* second= */ first, turned).draw(format);
        }
        int left = Y_TITLE
                + PADDING
                + second.labels().stream()
                        .mapToInt(label -> (int) Math.min(WIDEST_LABEL, Canvas.width(label, Picture.TEXT) + 1))
                        .max()
                        .orElse(0);
        int width = (Picture.WIDTH - Picture.MARGIN - left) / first.labels().size();
        int height = 2 * PADDING
                + LINE
                        * tiles.stream()
                                .flatMap(List::stream)
                                .mapToInt(tile -> lines(tile, width).size())
                                .max()
                                .orElse(1);
        int rows = second.labels().size();
        int bottom = Picture.HEADING_Y + rows * height;
        Picture picture = new Picture(format, title, bottom - Picture.HEADER + Plot.X_AXIS, List.of());
        for (int column = 0; column < tiles.size(); column++) {
            for (int row = 0; row < rows; row++) {
                Rectangle area = new Rectangle(left + column * width, bottom - (row + 1) * height, width, height);
                paint(picture, tiles.get(column).get(row), area);
            }
            String label = picture.fit(first.labels().get(column), Picture.TEXT, width);
            picture.centred(label, left + (column + 0.5) * width, bottom + 12, Picture.TEXT);
        }
        for (int row = 0; row < rows; row++) {
            String label = picture.fit(second.labels().get(row), Picture.TEXT, WIDEST_LABEL);
            picture.text(
                    label,
                    left - PADDING - picture.width(label, Picture.TEXT),
                    bottom - (row + 0.5) * height,
                    Picture.TEXT,
                    Picture.INK);
        }
        picture.centred(first.title(), left + width * tiles.size() / 2.0, bottom + 33, Picture.TEXT);
        picture.upright(second.title(), Y_TITLE / 2.0, bottom - rows * height / 2.0);
        return picture.encode();
    }

    private static void paint(Picture picture, Tile tile, Rectangle area) {
        Graphics2D g = picture.graphics();
        List<Color> stripes = tile.items().isEmpty()
                ? List.of(new Color(EMPTY))
                : tile.items().stream()
                        .map(item -> item.look().pale().pale().colour())
                        .toList();
        Rectangle face = new Rectangle(area.x + 2, area.y + 2, area.width - 4, area.height - 4);
        g.setColor(stripes.get(0));
        g.fill(face);
        for (int i = 1; i < stripes.size(); i++) {
            g.setColor(stripes.get(i));
            g.fill(stripes(face, i, stripes.size()));
        }
        List<TextLine> lines = lines(tile, area.width);
        for (int i = 0; i < lines.size(); i++) {
            TextLine line = lines.get(i);
            double y = area.getCenterY() + LINE * (i - (lines.size() - 1) / 2.0);
            line.dot().ifPresent(look -> look.paintDot(g, area.x + PADDING + 6, y));
            String text = picture.fit(line.text(), line.font(), area.width - 2 * PADDING - line.indent() + 1);
            picture.text(text, area.x + PADDING + line.indent(), y, line.font(), Picture.INK);
        }
    }

    /** Every {@code count}th stripe. They slant, or they would read as places on an axis. */
    private static Area stripes(Rectangle face, int first, int count) {
        Path2D path = new Path2D.Double();
        for (int x = face.x + first * STRIPE; x < face.getMaxX() + face.height; x += count * STRIPE) {
            path.moveTo(x, face.y);
            path.lineTo(x + STRIPE, face.y);
            path.lineTo(x + STRIPE - face.height, face.getMaxY());
            path.lineTo(x - face.height, face.getMaxY());
            path.closePath();
        }
        Area stripes = new Area(path);
        stripes.intersect(new Area(face));
        return stripes;
    }

    private static List<TextLine> lines(Tile tile, int width) {
        List<TextLine> lines = new ArrayList<>();
        for (LegendItem item : tile.items()) {
            Optional<Look> dot = Optional.of(item.look());
            for (String text : wrap(item.name(), Picture.BOLD, width - 2 * PADDING - DOT)) {
                lines.add(new TextLine(text, Picture.BOLD, dot, DOT));
                dot = Optional.empty();
            }
        }
        wrap(tile.note(), Picture.SMALL, width - 2 * PADDING)
                .forEach(text -> lines.add(new TextLine(text, Picture.SMALL, Optional.empty(), 0)));
        return lines;
    }

    /** Breaks between words, and after a hyphen or colon in a word that is too wide by itself. */
    private static List<String> wrap(String text, Font font, int width) {
        List<String> lines = new ArrayList<>();
        Stream.of(SafeText.oneLine(text).split("(?<= )"))
                .flatMap(word -> Canvas.width(word.strip(), font) <= width
                        ? Stream.of(word)
                        : Stream.of(word.split("(?<=[-:])")))
                .forEachOrdered(piece -> {
                    int last = lines.size() - 1;
                    if (last >= 0 && Canvas.width((lines.get(last) + piece).strip(), font) <= width) {
                        lines.set(last, lines.get(last) + piece);
                    } else {
                        lines.add(piece);
                    }
                });
        return lines;
    }
}
