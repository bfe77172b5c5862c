package dev.idlebench.harness.report.chart;

import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;

/** The shape of a dot. */
public enum Symbol {
    CIRCLE,
    SQUARE,
    DIAMOND,
    UP,
    DOWN,
    LEFT,
    RIGHT,
    CROSS,
    PLUS,
    POINT,
    /** The true value lies further right. */
    MORE_RIGHT,
    /** The true value lies further up. */
    MORE_UP;

    /** The outline around the origin, in pixels. */
    Shape outline() {
        return switch (this) {
            case CIRCLE -> new Ellipse2D.Double(-4, -4, 8, 8);
            case SQUARE -> polygon(-3.5, -3.5, 3.5, -3.5, 3.5, 3.5, -3.5, 3.5);
            case DIAMOND -> polygon(0, -4.6, 4.6, 0, 0, 4.6, -4.6, 0);
            case UP -> polygon(0, -4.4, 4.4, 3.4, -4.4, 3.4);
            case DOWN -> polygon(0, 4.4, 4.4, -3.4, -4.4, -3.4);
            case LEFT -> polygon(-4.4, 0, 3.4, -4.4, 3.4, 4.4);
            case RIGHT -> polygon(4.4, 0, -3.4, -4.4, -3.4, 4.4);
            case CROSS -> polygon(-4, -4, 4, 4, 0, 0, -4, 4, 4, -4, 0, 0);
            case PLUS -> polygon(-5, 0, 5, 0, 0, 0, 0, -5, 0, 5, 0, 0);
            case POINT -> new Ellipse2D.Double(-1.8, -1.8, 3.6, 3.6);
            case MORE_RIGHT -> polygon(0, -4, 0, 4, 0, 0, 13, 0, 9, -4, 13, 0, 9, 4, 13, 0, 0, 0);
            case MORE_UP -> polygon(-4, 0, 4, 0, 0, 0, 0, -13, -4, -9, 0, -13, 4, -9, 0, -13, 0, 0);
        };
    }

    private static Shape polygon(double... xy) {
        Path2D path = new Path2D.Double();
        path.moveTo(xy[0], xy[1]);
        for (int i = 2; i < xy.length; i += 2) {
            path.lineTo(xy[i], xy[i + 1]);
        }
        path.closePath();
        return path;
    }
}
