package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A chart with a named row for each thing compared, so that none hides another. Its panels stand side by side and
 * share the rows.
 *
 * @param legend for rows that hold several things; such rows are taller
 */
public record RowChart(Title title, List<String> names, List<Panel> panels, List<LegendItem> legend)
        implements Drawing {
    private static final int ROW = 23;
    private static final int TALL_ROW = 52;
    private static final int PADDING = 8;
    private static final int WIDEST_TEXT = 210;
    private static final int GAP = 18;
    // Not Colors: only drawing may start AWT, because a page survives a failure there.
    private static final int RULE = 0xf0f1f3;
    private static final int DIVIDER = 0xc0c0c0;
    private static final int EARLY = 0xb3261e;
    private static final int EARLY_TINT = 0xfcf0e8;

    /**
     * An axis with a row for each of the names.
     *
     * @param noteTitle the heading of the notes, which stand to the right of the rows
     * @param signed whether to mark 0, and the values below it as early
     */
    public record Panel(String title, Axis axis, String noteTitle, List<Row> rows, boolean signed) {}

    public record Row(List<Mark> marks, String note) {
        public DoubleStream values() {
            return marks.stream().flatMapToDouble(mark -> DoubleStream.of(mark.from(), mark.to()));
        }
    }

    @Override
    public byte[] draw(Format format) {
        int height = names.size() * (legend.isEmpty() ? ROW : TALL_ROW);
        Picture picture = new Picture(format, title, height + Plot.X_AXIS, legend);
        int left = Picture.MARGIN + widest(picture, names) + PADDING;
        int share = (Picture.WIDTH - left) / panels.size();
        for (int i = 0; i < panels.size(); i++) {
            Plot plot =
                    paint(picture, panels.get(i), new Rectangle(left + i * share, Picture.HEADER, share - GAP, height));
            for (int row = 0; i == 0 && row < names.size(); row++) {
                rightAligned(picture, names.get(row), left - PADDING, plot.pixelY(-row), Picture.INK);
            }
        }
        return picture.encode();
    }

    /** Fills the area with the plot and its notes. Row n lies at the height -n. */
    private Plot paint(Picture picture, Panel panel, Rectangle area) {
        List<String> notes = panel.rows().stream().map(Row::note).toList();
        int notesWidth = PADDING + Math.max(widest(picture, notes), widest(picture, List.of(panel.noteTitle())));
        Rectangle frame = new Rectangle(area.x, area.y, area.width - notesWidth, area.height);
        Plot plot = new Plot(picture, panel.axis(), Axis.between("", 0.5 - names.size(), 0.5), frame);
        picture.text(panel.title(), area.x, Picture.HEADING_Y, Picture.BOLD, Picture.INK);
        rightAligned(picture, panel.noteTitle(), area.x + area.width, Picture.HEADING_Y, Picture.MUTED);
        if (panel.signed()) {
            markEarlySide(picture, frame, plot.pixelX(0));
        }
        for (int row = 0; row < names.size(); row++) {
            plot.horizontalRule(legend.isEmpty() ? -row : 0.5 - row, new Color(legend.isEmpty() ? RULE : DIVIDER));
            rightAligned(picture, notes.get(row), area.x + area.width, plot.pixelY(-row), Picture.INK);
            for (Mark mark : panel.rows().get(row).marks()) {
                mark.addTo(plot, -row);
            }
        }
        plot.paintXAxis();
        if (panel.signed()) {
            plot.verticalRule(0, Picture.MUTED);
        }
        plot.paintData();
        return plot;
    }

    private static void markEarlySide(Picture picture, Rectangle frame, double zero) {
        picture.graphics().setColor(new Color(EARLY_TINT));
        picture.graphics().fill(new Rectangle2D.Double(frame.x, frame.y, zero - frame.x, frame.height));
        String early = "← early";
        picture.text(
                early,
                zero - PADDING - picture.width(early, Picture.BOLD),
                Picture.HEADING_Y,
                Picture.BOLD,
                new Color(EARLY));
        picture.text("late →", zero + PADDING, Picture.HEADING_Y, Picture.BOLD, Picture.MUTED);
    }

    private static void rightAligned(Picture picture, String text, int right, double y, Color colour) {
        String shown = picture.fit(text, Picture.TEXT, WIDEST_TEXT);
        picture.text(shown, right - picture.width(shown, Picture.TEXT), y, Picture.TEXT, colour);
    }

    private static int widest(Picture picture, List<String> texts) {
        return Math.min(
                WIDEST_TEXT,
                texts.stream()
                        .mapToInt(text -> picture.width(text, Picture.TEXT))
                        .max()
                        .orElse(0));
    }
}
