package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Upright bars, each over a stretch of the x axis. The y axis must be linear. A label that would cover an earlier one is left out. */
public record BarChart(Title title, Axis x, Axis y, List<Bar> bars, List<Label> labels) implements Drawing {
    private static final int HEIGHT = 280;

    public record Bar(double from, double to, double height, int rgb) {}

    /** Text that stands centred above a point. */
    public record Label(double x, double y, String text) {}

    @Override
    public byte[] draw(Format format) {
        Picture picture = new Picture(format, title, HEIGHT + Plot.X_AXIS, List.of());
        Plot plot = Plot.filling(picture, x, y, HEIGHT);
        plot.paintXAxis();
        plot.paintYAxis(true);
        double floor = plot.pixelY(y.min());
        for (Bar bar : bars) {
            double left = plot.pixelX(bar.from());
            double width = Math.max(1, plot.pixelX(bar.to()) - left - 0.5);
            double height = Math.max(1.5, floor - plot.pixelY(bar.height()));
            picture.graphics().setColor(new Color(bar.rgb()));
            picture.graphics().fill(new Rectangle2D.Double(left, floor - height, width, height));
        }
        plot.paintData();

        for (Label label : labels) {
            double left = plot.pixelX(label.x()) - picture.width(label.text(), Picture.SMALL) / 2.0;
            picture.label(label.text(), left, plot.pixelY(label.y()) - 2, 4);
        }
        return picture.encode();
    }
}
