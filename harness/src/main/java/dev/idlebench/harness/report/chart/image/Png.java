package dev.idlebench.harness.report.chart.image;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * An image at twice its nominal size, so that it stays sharp in print. It is encoded with a palette, which takes a third
 * of the bytes of true colour.
 */
final class Png implements Canvas {
    private static final int SCALE = 2;
    private static final int WHITE = 0xffffff;
    private static final int PALETTE = 256;
    /** Colours this close, as a squared distance, share an entry: fewer shades at the edges compress better. */
    private static final int ALIKE = 3 * 24 * 24;

    /** A colour on this many pixels is no mere edge, and is kept exactly. */
    private static final int FLAT = 400;

    private final BufferedImage image;
    private final Graphics2D g;

    Png(int width, int height) {
        image = new BufferedImage(width * SCALE, height * SCALE, BufferedImage.TYPE_INT_RGB);
        g = image.createGraphics();
        g.scale(SCALE, SCALE);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    @Override
    public Graphics2D graphics() {
        return g;
    }

    @Override
    public byte[] encode() {
        g.dispose();
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        Map<Integer, Integer> counts = new HashMap<>();
        for (int pixel : pixels) {
            if ((pixel & WHITE) != WHITE) {
                counts.merge(pixel & WHITE, 1, Integer::sum);
            }
        }
        int[] palette = new int[PALETTE];
        palette[0] = WHITE;
        int size = 1;
        Map<Integer, Byte> indices = new HashMap<>();
        // The commonest colours come first, so flat areas keep theirs.
        for (int colour : counts.keySet().stream()
                .sorted(Comparator.comparing((Integer c) -> -counts.getOrDefault(c, 0))
                        .thenComparing(c -> c))
                .toList()) {
            int index = nearest(colour, palette, size);
            boolean flat = counts.getOrDefault(colour, 0) > FLAT;
            if (size < PALETTE && (flat || distance(colour, palette[index]) > ALIKE)) {
                index = size++;
                palette[index] = colour;
            }
            indices.put(colour, (byte) index);
        }
        IndexColorModel colours = new IndexColorModel(8, size, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage indexed =
                new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, colours);
        byte[] bytes = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
        for (int i = 0; i < pixels.length; i++) {
            if ((pixels[i] & WHITE) != WHITE) {
                bytes[i] = indices.getOrDefault(pixels[i] & WHITE, (byte) 0);
            }
        }
        return write(indexed);
    }

    private static int nearest(int colour, int[] palette, int size) {
        int best = 0;
        for (int i = 1; i < size; i++) {
            if (distance(colour, palette[i]) < distance(colour, palette[best])) {
                best = i;
            }
        }
        return best;
    }

    private static int distance(int a, int b) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = ((a >> shift) & 0xff) - ((b >> shift) & 0xff);
            sum += difference * difference;
        }
        return sum;
    }

    private static byte[] write(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        ImageWriteParam tight = writer.getDefaultWriteParam();
        tight.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        tight.setCompressionQuality(0.1f);
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), tight);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
