package dev.idlebench.harness.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * One panel of a picture. XChart draws the data, on axes from 0 to 1. The ticks are drawn here, because XChart's
 * cannot name rows or line up across panels, and crowd on a long log axis.
 */
final class Plot {
    /** The room that the ticks and title of an axis need beside the frame. */
    static final int X_AXIS = 50;

    static final int Y_AXIS = 72;
    private static final Color GRID = new Color(0xe1e4e8);

    private static final Color FRAME = new Color(0x9aa0a6);
    private static final Color CLEAR = new Color(0, true);
    private static final int RIGHT = 24;
    private static final int Y_TITLE = 16;
    private static final double Y_SPACING = 28;
    private static final double LABEL_GAP = 7;

    private final Picture picture;
    private final Axis x;
    private final Axis y;
    private final Rectangle frame;
    private final XYChart chart;
    private int series;
    private double nudge;

    Plot(Picture picture, Axis x, Axis y, Rectangle frame) {
        this.picture = picture;
        this.x = x;
        this.y = y;
        this.frame = frame;
        chart = new XYChart(frame.width, frame.height);
        XYStyler style = chart.getStyler();
        style.setLegendVisible(false)
                .setChartTitleVisible(false)
                .setChartPadding(0)
                .setPlotContentSize(1);
        style.setChartBackgroundColor(CLEAR).setPlotBackgroundColor(CLEAR).setPlotBorderVisible(false);
        style.setAxisTicksVisible(false)
                .setAxisTitlesVisible(false)
                .setPlotGridLinesVisible(false)
                .setPlotMargin(0);
        style.setXAxisMin(0.0).setXAxisMax(1.0).setYAxisMin(0.0).setYAxisMax(1.0);
    }

    /** The room that this axis needs to the left of a frame. */
    static int roomFor(Picture picture, Axis y, int height) {
        return y.ticks(Y_SPACING / height).stream()
                .mapToInt(tick -> 2 * Y_TITLE + 4 + picture.width(y.label().apply(tick), Picture.SMALL))
                .reduce(Y_AXIS, Math::max);
    }

    /** A plot that has a picture to itself. */
    static Plot filling(Picture picture, Axis x, Axis y, int height) {
        int left = roomFor(picture, y, height);
        return new Plot(picture, x, y, new Rectangle(left, Picture.HEADER, Picture.WIDTH - left - RIGHT, height));
    }

    /** Moves the lines and dots that follow to the right by some pixels. */
    void nudge(double pixels) {
        nudge = pixels / frame.width;
    }

    void line(double[] xs, double[] ys, Color colour, BasicStroke stroke) {
        XYSeries line = add(xs, ys);
        line.setLineColor(colour);
        line.setLineStyle(stroke);
    }

    void dot(double atX, double atY, Look look) {
        add(new double[] {atX}, new double[] {atY}).setMarker(look.marker());
    }

    double pixelX(double value) {
        return frame.x + frame.width * x.position(value);
    }

    double pixelY(double value) {
        return frame.getMaxY() - frame.height * y.position(value);
    }

    void verticalRule(double at, Color colour) {
        rule(new Line2D.Double(pixelX(at), frame.y, pixelX(at), frame.getMaxY()), colour);
    }

    void horizontalRule(double at, Color colour) {
        rule(new Line2D.Double(frame.x, pixelY(at), frame.getMaxX(), pixelY(at)), colour);
    }

    void paintXAxis() {
        boolean round = x.marked().isEmpty();
        int widest = (round ? x.ticks(0.1) : x.marked())
                .stream()
                        .mapToInt(tick -> picture.width(x.label().apply(tick), Picture.SMALL))
                        .max()
                        .orElse(0);
        List<Double> ticks = round ? x.ticks((Math.max(widest, 36) + LABEL_GAP) / frame.width) : x.marked();
        Stream.concat(x.decades().stream(), ticks.stream()).distinct().forEach(at -> verticalRule(at, GRID));
        double taken = Double.NEGATIVE_INFINITY;
        for (double tick : ticks) {
            String label = x.label().apply(tick);
            double half = picture.width(label, Picture.SMALL) / 2.0;
            if (pixelX(tick) - half > taken) {
                picture.centred(label, pixelX(tick), frame.getMaxY() + 12, Picture.SMALL);
                taken = pixelX(tick) + half + LABEL_GAP / 2;
            }
        }
        picture.centred(x.title(), frame.getCenterX(), frame.getMaxY() + 33, Picture.TEXT);
    }

    /** A panel that shares its neighbour's axis gets only the grid. */
    void paintYAxis(boolean labelled) {
        List<Double> ticks = y.ticks(Y_SPACING / frame.height);
        ticks.forEach(tick -> horizontalRule(tick, GRID));
        if (labelled) {
            for (double tick : ticks) {
                String label = y.label().apply(tick);
                picture.text(
                        label,
                        frame.x - 6 - picture.width(label, Picture.SMALL),
                        pixelY(tick),
                        Picture.SMALL,
                        Picture.INK);
            }
            picture.upright(y.title(), Y_TITLE, frame.getCenterY());
        }
    }

    /** Paints the frame and, over all that was painted before, the lines and dots. */
    void paintData() {
        rule(frame, FRAME);
        if (series > 0) {
            Graphics2D g = (Graphics2D) picture.graphics().create(frame.x, frame.y, frame.width, frame.height);
            chart.paint(g, frame.width, frame.height);
            g.dispose();
        }
    }

    private void rule(Shape shape, Color colour) {
        picture.graphics().setColor(colour);
        picture.graphics().setStroke(new BasicStroke(1));
        picture.graphics().draw(shape);
    }

    private XYSeries add(double[] xs, double[] ys) {
        XYSeries added = chart.addSeries(
                "series " + series++,
                Arrays.stream(xs).map(at -> x.position(at) + nudge).toArray(),
                Arrays.stream(ys).map(y::position).toArray());
        added.setMarker(SeriesMarkers.NONE);
        return added;
    }
}
