package dev.idlebench.harness.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.idlebench.harness.report.page.Drawing.Format;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

final class ChartTest {
    @Test
    void ticksAreRoundAndThinOutWhenCrowded() {
        Axis log = Axis.log("", DoubleStream.of(1, 100));
        assertThat(log.ticks(0.1)).containsExactly(1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0);
        assertThat(log.ticks(0.3)).containsExactly(1.0, 10.0, 100.0);
        assertThat(log.ticks(0.6)).containsExactly(1.0, 100.0);
        assertThat(Axis.linear("", DoubleStream.of(-100, 100)).ticks(0.2))
                .containsExactly(-100.0, -50.0, 0.0, 50.0, 100.0);
    }

    @Test
    void aDotLiesWhereItsAxesSay() throws IOException {
        Picture picture = new Picture(Format.PNG, new Title("", ""), 200, List.of());
        Plot plot = new Plot(
                picture,
                Axis.log("", DoubleStream.of(1, 1e4)),
                Axis.linear("", DoubleStream.of(10)),
                new Rectangle(100, 80, 600, 180));
        for (double[] at : new double[][] {{2, 1}, {5_000, 9}}) {
            plot.dot(at[0], at[1], new Look(at[0] == 2 ? 0xff0000 : 0x0000ff, Symbol.SQUARE, false));
        }
        plot.paintData();
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(picture.encode()));
        assertCentre(image, Color.RED, plot.pixelX(2), plot.pixelY(1));
        assertCentre(image, Color.BLUE, plot.pixelX(5_000), plot.pixelY(9));
    }

    @Test
    void aSignedAxisKeepsAMillisecondInSightBesideAnHour() {
        Axis axis = Axis.signed("", 1, DoubleStream.of(-100, 1, 3.6e6));
        assertThat(axis.position(1) - axis.position(0)).isGreaterThan(0.1);
        assertThat(axis.position(0) - axis.position(-100))
                .isCloseTo(axis.position(100) - axis.position(0), within(1e-9));
        assertThat(List.of(axis.position(-100), axis.position(3.6e6))).allMatch(at -> at > 0.02 && at < 0.98);
        assertThat(axis.ticks(0.1)).containsExactly(-100.0, -1.0, 0.0, 1.0, 100.0, 1e4, 1e6);
    }

    @Test
    void aSweepsAxisTakesTheScaleThatSpreadsItsValues() {
        assertThat(Axis.spreading("", List.of(2.0, 3.0, 4.0)).scale()).isEqualTo(new Scale.Linear());
        assertThat(Axis.spreading("", List.of(0.25, 1.0, 4.0)).scale()).isEqualTo(new Scale.Log());
        assertThat(Axis.spreading("", List.of(-1.0, 0.0, 1.0, 1e3)).scale()).isEqualTo(new Scale.SymmetricLog(1));
        assertThat(Axis.spreading("", List.of(0.0)).position(0)).isEqualTo(0.5);
    }

    @Test
    void anSvgIsWellFormedAndKeepsItsTextAsText() throws Exception {
        Look look = new Look(0x0072b2, Symbol.CIRCLE, false);
        RowChart.Row row = new RowChart.Row(List.of(Mark.dot(look, 5)), "5 µs");
        byte[] svg = new RowChart(
                        new Title("<script>&", "a\u0000b" + (char) 0xffff + (char) 0xd800),
                        List.of("wheel"),
                        List.of(new RowChart.Panel("", Axis.linear("x", DoubleStream.of(10)), "", List.of(row), false)),
                        List.of())
                .draw(Format.SVG);
        Document parsed = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg));
        NodeList texts = parsed.getElementsByTagNameNS("http://www.w3.org/2000/svg", "text");
        assertThat(IntStream.range(0, texts.getLength())
                        .mapToObj(i -> texts.item(i).getTextContent()))
                .contains("<script>&", "a b??", "wheel", "5 µs", "10");
        assertThat(svg).hasSizeLessThan(8_000);
    }

    private static void assertCentre(BufferedImage image, Color colour, double x, double y) {
        IntSummaryStatistics xs = new IntSummaryStatistics();
        IntSummaryStatistics ys = new IntSummaryStatistics();
        for (int row = 0; row < image.getHeight(); row++) {
            for (int column = 0; column < image.getWidth(); column++) {
                if (image.getRGB(column, row) == colour.getRGB()) {
                    xs.accept(column);
                    ys.accept(row);
                }
            }
        }
        double scale = (double) image.getWidth() / Picture.WIDTH;
        assertThat((xs.getAverage() + 0.5) / scale).isCloseTo(x, within(0.6));
        assertThat((ys.getAverage() + 0.5) / scale).isCloseTo(y, within(0.6));
    }
}
