package dev.idlebench.harness.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import org.knowm.xchart.style.markers.Marker;

/**
 * How one thing is drawn in every chart.
 *
 * @param rgb its colour, as 0xRRGGBB
 * @param hollow whether its dots are hollow, its lines dashed and its bars pale
 */
public record Look(int rgb, Symbol symbol, boolean hollow) {
    private static final double PALE = 0.55;
    private static final double DARKER = 0.6;

    public Look with(Symbol other) {
        return new Look(rgb, other, hollow);
    }

    Color colour() {
        return new Color(rgb);
    }

    public Look pale() {
        return towards(0xff, PALE);
    }

    /** The same hue, a number of steps darker. */
    public Look darker(int steps) {
        return towards(0, 1 - Math.pow(DARKER, steps));
    }

    BasicStroke line() {
        return new BasicStroke(
                1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, hollow ? new float[] {5, 3} : null, 0);
    }

    Marker marker() {
        return new Marker() {
            @Override
            public void paint(Graphics2D g, double x, double y, int size) {
                paintDot(g, x, y);
            }
        };
    }

    void paintDot(Graphics2D g, double x, double y) {
        Shape shape = AffineTransform.getTranslateInstance(x, y).createTransformedShape(symbol.outline());
        g.setColor(hollow ? Color.WHITE : colour());
        g.fill(shape);
        g.setColor(colour());
        g.setStroke(new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.draw(shape);
    }

    private Look towards(int level, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int channel = (rgb >> shift) & 0xff;
            mixed |= (int) (channel + (level - channel) * share) << shift;
        }
        return new Look(mixed, symbol, hollow);
    }
}
