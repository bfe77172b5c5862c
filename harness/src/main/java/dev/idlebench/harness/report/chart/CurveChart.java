package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * One falling curve through named dots. Each name stands above and to the right, where the curve is not, and is lifted
 * on a line if that place is taken.
 */
public record CurveChart(Title title, Axis x, Axis y, List<Stop> stops) implements Drawing {
    private static final int HEIGHT = 340;
    private static final int LINE = 15;
    /** The radius of the ring, and of the room that any dot keeps clear. */
    private static final int RING = 8;

    /** A {@code chosen} stop is ringed and named in bold, and no other dot covers it. */
    public record Stop(double x, double y, String name, Look look, boolean chosen) {}

    /** An x axis that the stops fill, with room on the right for their names. */
    public static Axis across(String title, List<Stop> stops) {
        DoubleSummaryStatistics range = stops.stream().mapToDouble(Stop::x).summaryStatistics();
        double width = Math.max(range.getMax() - range.getMin(), range.getMax() > 0 ? range.getMax() / 100 : 1);
        double max = stops.stream()
                .mapToDouble(stop -> stop.x() + width * (stop.chosen() ? 0.36 : 0.12))
                .max()
                .orElseThrow();
        double min = Math.max(0, range.getMin() - width / 20);
        return Axis.between(title, min, max);
    }

    @Override
    public byte[] draw(Format format) {
        Picture picture = new Picture(format, title, HEIGHT + Plot.X_AXIS, List.of());
        Plot plot = Plot.filling(picture, x, y, HEIGHT);
        plot.line(
                stops.stream().mapToDouble(Stop::x).toArray(),
                stops.stream().mapToDouble(Stop::y).toArray(),
                Picture.MUTED,
                new BasicStroke(1.4f));
        plot.paintXAxis();
        plot.paintYAxis(true);
        plot.paintData();
        // Painted over the frame, which would cut a dot at zero in half.
        stops.stream()
                .sorted(Comparator.comparing(Stop::chosen))
                .forEachOrdered(
                        stop -> stop.look().paintDot(picture.graphics(), plot.pixelX(stop.x()), plot.pixelY(stop.y())));
        paintNames(picture, plot);
        return picture.encode();
    }

    /** From right to left, so that no line crosses a name. */
    private void paintNames(Picture picture, Plot plot) {
        List<Rectangle2D> taken = new ArrayList<>();
        stops.forEach(stop -> taken.add(around(stop, plot)));
        for (Stop stop : stops.stream()
                .sorted(Comparator.comparingDouble(Stop::x)
                        .thenComparing(Stop::name)
                        .reversed())
                .toList()) {
            Rectangle2D dot = around(stop, plot);
            Font font = stop.chosen() ? Picture.BOLD : Picture.SMALL;
            Color colour = stop.chosen() ? stop.look().colour() : Picture.INK;
            double nearest = dot.getY() - LINE;
            Rectangle2D.Double name =
                    new Rectangle2D.Double(dot.getCenterX(), nearest, picture.width(stop.name(), font) + 8, LINE);
            while (taken.stream().anyMatch(name::intersects)) {
                name.y -= LINE / 3.0;
            }
            picture.text(stop.name(), name.x + 3, name.getCenterY(), font, colour);
            picture.graphics().setStroke(new BasicStroke(stop.chosen() ? 1.2f : 0.6f));
            if (name.y < nearest) {
                picture.graphics().draw(new Line2D.Double(name.x, dot.getY(), name.x, name.y + 2));
            }
            if (stop.chosen()) {
                picture.graphics().draw(new Ellipse2D.Double(dot.getX(), dot.getY(), 2 * RING, 2 * RING));
            }
            taken.add(name);
            taken.add(new Rectangle2D.Double(name.x, name.y, 1, dot.getY() - name.y));
        }
    }

    private static Rectangle2D around(Stop stop, Plot plot) {
        // Whole pixels, so that a name just above one dot also clears a dot at the same height.
        return new Rectangle2D.Double(
                plot.pixelX(stop.x()) - RING, Math.rint(plot.pixelY(stop.y())) - RING, 2 * RING, 2 * RING);
    }
}
