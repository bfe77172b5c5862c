package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.BasicStroke;
import java.awt.Rectangle;
import java.util.List;

/** Lines in panels that stand side by side on the same axes, with one legend below. Give a panel about six lines. */
public record LineChart(Title title, Axis x, Axis y, List<Panel> panels) implements Drawing {
    private static final int HEIGHT = 310;
    private static final int GAP = 16;

    public record Panel(String title, List<Line> lines) {}

    public record Line(LegendItem key, List<Point> points) {}

    /** A value with the ends of its interval. A value that is only a lower bound gets an arrow. */
    public record Point(double x, double y, double low, double high, boolean lowerBound) {
        public Point(double x, double y) {
            this(x, y, y, y, false);
        }
    }

    @Override
    public byte[] draw(Format format) {
        List<LegendItem> legend = panels.stream()
                .flatMap(panel -> panel.lines().stream())
                .map(Line::key)
                .distinct()
                .toList();
        Picture picture = new Picture(format, title, HEIGHT + Plot.X_AXIS, legend);
        int share = (Picture.WIDTH - Plot.Y_AXIS) / panels.size();
        for (int i = 0; i < panels.size(); i++) {
            Panel panel = panels.get(i);
            Rectangle frame = new Rectangle(Plot.Y_AXIS + i * share, Picture.HEADER, share - GAP, HEIGHT);
            Plot plot = new Plot(picture, x, y, frame);
            panel.lines().forEach(line -> add(plot, line.key().look(), line.points()));
            picture.text(panel.title(), frame.x, Picture.HEADING_Y, Picture.BOLD, Picture.INK);
            plot.paintXAxis();
            plot.paintYAxis(i == 0);
            plot.paintData();
        }
        return picture.encode();
    }

    private static void add(Plot plot, Look look, List<Point> points) {
        plot.line(
                points.stream().mapToDouble(Point::x).toArray(),
                points.stream().mapToDouble(Point::y).toArray(),
                look.colour(),
                look.line());
        for (Point point : points) {
            plot.line(
                    new double[] {point.x(), point.x()},
                    new double[] {point.low(), point.high()},
                    look.colour(),
                    new BasicStroke(1));
            plot.dot(point.x(), point.y(), point.lowerBound() ? look.with(Symbol.MORE_UP) : look);
        }
    }
}
