package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.BasicStroke;
import java.util.Comparator;
import java.util.List;

/** One falling curve through named dots. The names stand above and to the right, where the curve is not; one that
 * would cover an earlier name is left out. */
public record CurveChart(Title title, Axis x, Axis y, List<Stop> stops) implements Drawing {
    private static final int HEIGHT = 340;

    /** A {@code chosen} stop keeps its name, and no other dot covers it. */
    public record Stop(double x, double y, String name, Look look, boolean chosen) {}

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

        for (Stop stop : stops.stream()
                .sorted(Comparator.comparing(Stop::chosen).reversed())
                .toList()) {
            picture.label(stop.name(), plot.pixelX(stop.x()) + 4, plot.pixelY(stop.y()) - 4, 2);
        }
        return picture.encode();
    }
}
