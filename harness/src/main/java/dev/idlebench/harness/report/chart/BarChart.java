package dev.idlebench.harness.report.chart;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** Upright bars, each over a stretch of the x axis. The y axis must be linear. A label that would cover an earlier one is left out. */
public record BarChart(Title title, Axis x, Axis y, List<Bar> bars, List<Label> labels) {
    private static final int HEIGHT = 280;
    private static final int RIGHT = 24;
    private static final int LINE_HEIGHT = 14;

    public record Bar(double from, double to, double height, int rgb) {}

    /** Text that stands centred above a point. */
    public record Label(double x, double y, String text) {}

    public byte[] png() {
        Picture picture = new Picture(title, HEIGHT + Plot.X_AXIS, List.of());
        Rectangle frame = new Rectangle(Plot.Y_AXIS, Picture.HEADER, Picture.WIDTH - Plot.Y_AXIS - RIGHT, HEIGHT);
        Plot plot = new Plot(picture, x, y, frame);
        plot.paintXAxis();
        plot.paintYAxis(true);
        for (Bar bar : bars) {
            double left = plot.pixelX(bar.from());
            double width = Math.max(1, plot.pixelX(bar.to()) - left - 0.5);
            double height = Math.max(1.5, frame.getMaxY() - plot.pixelY(bar.height()));
            picture.graphics().setColor(new Color(bar.rgb()));
            picture.graphics().fill(new Rectangle2D.Double(left, frame.getMaxY() - height, width, height));
        }
        plot.paintData();
        List<Rectangle2D> taken = new ArrayList<>();
        for (Label label : labels) {
            double width = picture.width(label.text(), Picture.SMALL) + 4.0;
            Rectangle2D box = new Rectangle2D.Double(
                    plot.pixelX(label.x()) - width / 2, plot.pixelY(label.y()) - 2 - LINE_HEIGHT, width, LINE_HEIGHT);
            if (taken.stream().noneMatch(box::intersects)) {
                taken.add(box);
                picture.centred(label.text(), box.getCenterX(), box.getCenterY(), Picture.SMALL);
            }
        }
        return picture.png();
    }
}
