package dev.idlebench.harness.report.chart;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.BasicStroke;
import java.awt.Rectangle;
import java.util.List;

/**
 * Lines in panels that stand side by side on the same axes, with one legend below. Give a panel about six lines.
 *
 * @param dodged whether to set the lines a few pixels apart sideways, for when they would hide each other
 */
public record LineChart(Title title, Axis x, Axis y, List<Panel> panels, boolean dodged) implements Drawing {
    private static final int HEIGHT = 310;
    private static final int GAP = 16;
    private static final double DODGE = 8;
    private static final double LEVEL_DOTS = 12;
    /** The share of a panel's width that all its dodges may take together. */
    private static final double MOST_DODGE = 0.15;

    public LineChart(Title title, Axis x, Axis y, List<Panel> panels) {
        this(title, x, y, panels, false);
    }

    public record Panel(String title, List<Line> lines) {}

    /** A {@code level} line crosses its panel at the height of its first point, and has one dot. */
    public record Line(LegendItem key, List<Point> points, boolean level) {
        public Line(LegendItem key, List<Point> points) {
            this(key, points, false);
        }
    }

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
        int left = Plot.roomFor(picture, y, HEIGHT);
        int share = (Picture.WIDTH - left) / panels.size();
        for (int i = 0; i < panels.size(); i++) {
            Panel panel = panels.get(i);
            Rectangle frame = new Rectangle(left + i * share, Picture.HEADER, share - GAP, HEIGHT);
            Plot plot = new Plot(picture, x, y, frame);
            addLevels(plot, panel.lines().stream().filter(Line::level).toList(), frame.width);
            addCurves(plot, panel.lines().stream().filter(line -> !line.level()).toList(), frame.width);
            picture.text(panel.title(), frame.x, Picture.HEADING_Y, Picture.BOLD, Picture.INK);
            plot.paintXAxis();
            plot.paintYAxis(i == 0);
            if (y.min() < 0) {
                plot.horizontalRule(0, Picture.MUTED);
            }
            plot.paintData();
        }
        return picture.encode();
    }

    /** Each gets its dot in another place, so that lines of one height can all be seen. */
    private void addLevels(Plot plot, List<Line> lines, int width) {
        for (Line line : lines) {
            double height = line.points().get(0).y();
            Look look = line.key().look();
            plot.line(new double[] {x.min(), x.max()}, new double[] {height, height}, look.colour(), look.line());
        }
        for (int i = 0; i < lines.size(); i++) {
            plot.nudge(Math.min(LEVEL_DOTS, (double) width / (lines.size() + 1)) * (i + 1));
            addDot(
                    plot,
                    lines.get(i).key().look(),
                    x.min(),
                    lines.get(i).points().get(0));
        }
    }

    private void addCurves(Plot plot, List<Line> lines, int width) {
        double step = dodged ? Math.min(DODGE, MOST_DODGE * width / lines.size()) : 0;
        for (int i = 0; i < lines.size(); i++) {
            Look look = lines.get(i).key().look();
            List<Point> points = lines.get(i).points();
            plot.nudge(step * (i - (lines.size() - 1) / 2.0));
            plot.line(
                    points.stream().mapToDouble(Point::x).toArray(),
                    points.stream().mapToDouble(Point::y).toArray(),
                    look.colour(),
                    look.line());
            points.forEach(point -> addDot(plot, look, point.x(), point));
        }
    }

    private static void addDot(Plot plot, Look look, double at, Point point) {
        if (point.low() < point.high()) {
            plot.line(
                    new double[] {at, at}, new double[] {point.low(), point.high()}, look.colour(), new BasicStroke(1));
        }
        plot.dot(at, point.y(), point.lowerBound() ? look.with(Symbol.MORE_UP) : look);
    }
}
