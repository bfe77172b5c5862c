package dev.idlebench.harness.report.chart.image;

import dev.idlebench.harness.report.page.Drawing;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;

/** A surface that is drawn on once and then encoded. */
public interface Canvas {
    static Canvas of(Drawing.Format format, int width, int height) {
        return switch (format) {
            case PNG -> new Png(width, height);
            case SVG -> new Svg(width, height);
        };
    }

    /** The width of a text, which is the same on every canvas so that all get one layout. */
    static double width(String text, Font font) {
        return font.getStringBounds(text, new FontRenderContext(null, true, true))
                .getWidth();
    }

    Graphics2D graphics();

    byte[] encode();
}
