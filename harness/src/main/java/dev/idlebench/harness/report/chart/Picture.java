package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.chart.image.Canvas;
import dev.idlebench.harness.report.page.Drawing;
import dev.idlebench.harness.report.page.SafeText;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** A titled sheet that panels are drawn on. */
final class Picture {
    static final int WIDTH = 860;
    static final int MARGIN = 10;
    /** Where the frames of panels begin, below the title and their own headings. */
    static final int HEADER = 76;

    static final int HEADING_Y = HEADER - 12;
    static final Color INK = new Color(0x1f2328);
    static final Color MUTED = new Color(0x59636e);
    static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    static final Font SMALL = TEXT.deriveFont(12f);
    static final Font BOLD = TEXT.deriveFont(Font.BOLD);

    private static final int KEY_COLUMNS = 4;
    private static final int KEY_ROW = 20;
    private static final int KEY_SAMPLE = 40;
    private static final int LEGEND_WIDTH = WIDTH - 6 * MARGIN;
    private static final int LABEL_HEIGHT = 14;

    private final List<Rectangle2D> labels = new ArrayList<>();
    private final Canvas canvas;
    private final Graphics2D g;

    /** Leaves {@code height} for the panels, between the header and the legend. */
    Picture(Drawing.Format format, Title title, int height, List<LegendItem> legend) {
        int widestKey = KEY_SAMPLE
                + legend.stream()
                        .mapToInt(key -> width(key.name(), SMALL))
                        .max()
                        .orElse(0);
        int columns = Math.max(1, Math.min(KEY_COLUMNS, LEGEND_WIDTH / widestKey));
        int legendRows = (legend.size() + columns - 1) / columns;
        int total = HEADER + height + legendRows * KEY_ROW + MARGIN;
        canvas = Canvas.of(format, WIDTH, total);
        g = canvas.graphics();
        g.setColor(Color.WHITE);
        g.fillRect(0, 0, WIDTH, total);
        text(fit(title.text(), BOLD.deriveFont(16f), WIDTH - 2 * MARGIN), MARGIN, 18, BOLD.deriveFont(16f), INK);
        text(fit(title.detail(), TEXT, WIDTH - 2 * MARGIN), MARGIN, 39, TEXT, MUTED);
        for (int i = 0; i < legend.size(); i++) {
            int column = LEGEND_WIDTH / columns;
            key(
                    legend.get(i),
                    5 * MARGIN + i % columns * column,
                    HEADER + height + MARGIN + i / columns * KEY_ROW,
                    column);
        }
    }

    Graphics2D graphics() {
        return g;
    }

    /** Writes from {@code x} on, centred on {@code y}. */
    void text(String text, double x, double y, Font font, Color colour) {
        g.setFont(font);
        g.setColor(colour);
        g.drawString(text, (float) x, (float) (y + font.getSize() * 0.36));
    }

    void centred(String text, double x, double y, Font font) {
        text(text, x - width(text, font) / 2.0, y, font, INK);
    }

    /** Writes a small label above {@code bottom}, unless it would come within {@code gap} of an earlier one. */
    void label(String text, double left, double bottom, int gap) {
        Rectangle2D box = new Rectangle2D.Double(left, bottom - LABEL_HEIGHT, width(text, SMALL) + gap, LABEL_HEIGHT);
        if (labels.stream().noneMatch(box::intersects)) {
            labels.add(box);
            text(text, left, box.getCenterY(), SMALL, INK);
        }
    }

    /** Writes upward, centred on the point. */
    void upright(String text, double x, double y) {
        AffineTransform level = g.getTransform();
        g.rotate(-Math.PI / 2, x, y);
        centred(text, x, y, TEXT);
        g.setTransform(level);
    }

    int width(String text, Font font) {
        return (int) Math.ceil(Canvas.width(text, font));
    }

    /** The text on one line, shortened until it fits. */
    String fit(String text, Font font, int width) {
        String shown = SafeText.oneLine(text);
        for (int length = Math.min(shown.length(), width); length > 4 && width(shown, font) > width; length--) {
            shown = SafeText.shorten(text, length);
        }
        return shown;
    }

    byte[] encode() {
        return canvas.encode();
    }

    private void key(LegendItem key, int x, int y, int width) {
        g.setColor(key.look().colour());
        g.setStroke(key.look().line());
        g.draw(new Line2D.Double(x, y, x + 28, y));
        key.look().paintDot(g, x + 14, y);
        text(fit(key.name(), SMALL, width - KEY_SAMPLE), x + 34, y, SMALL, INK);
    }
}
