package dev.idlebench.harness.report.chart;

import java.awt.BasicStroke;
import java.util.List;

/**
 * A dot or a stretch in a row of a {@link RowChart}.
 *
 * @param thickness in pixels; 0 for a dot
 * @param lane how far above the middle of its row it lies, from -0.5 to 0.5
 */
public record Mark(Look look, double from, double to, float thickness, double lane) {
    private static final float LINE = 1.6f;
    private static final float THICK = 11;

    public static Mark dot(Look look, double at) {
        return new Mark(look, at, at, 0, 0);
    }

    public static Mark line(Look look, double from, double to) {
        return new Mark(look, from, to, LINE, 0);
    }

    /** A pale stretch, on which a dot still shows. */
    public static Mark box(Look look, double from, double to) {
        return new Mark(look.pale(), from, to, THICK, 0);
    }

    /** A bar from 0, for a linear axis. */
    public static Mark bar(Look look, double to) {
        return new Mark(look.hollow() ? look.pale() : look, 0, to, THICK, 0);
    }

    /** A box from the median to p99, on a line that ends in a dot at the longest. */
    public static List<Mark> spread(Look look, double median, double p99, double longest) {
        return List.of(line(look, median, longest), box(look, median, p99), dot(look, longest));
    }

    public Mark inLane(double other) {
        return new Mark(look, from, to, thickness, other);
    }

    void addTo(Plot plot, double row) {
        double y = row + lane;
        if (thickness == 0) {
            plot.dot(from, y, look);
        } else if (from != to) {
            plot.line(
                    new double[] {from, to},
                    new double[] {y, y},
                    look.colour(),
                    new BasicStroke(thickness, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
        }
    }
}
