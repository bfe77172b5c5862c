package dev.idlebench.harness.report.chart.image;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A vector drawing, made by Batik, whose text stays text. */
final class Svg implements Canvas {
    /** What Java's sans-serif is on Linux, and a font of like widths that other systems have. */
    private static final String FONTS = "'DejaVu Sans',Verdana,sans-serif";

    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private final List<Long> textWidths = new ArrayList<>();
    private final SVGGraphics2D g;

    Svg(int width, int height) {
        g = new SVGGraphics2D(context(), false) {
            @Override
            public void drawString(String text, float x, float y) {
                if (!text.isEmpty()) {
                    textWidths.add(Math.round(Canvas.width(text, getFont())));
                    super.drawString(NOT_XML.matcher(text).replaceAll("?"), x, y);
                }
            }
        };
        g.setSVGCanvasSize(new Dimension(width, height));
    }

    @Override
    public Graphics2D graphics() {
        return g;
    }

    @Override
    public byte[] encode() {
        Element root = g.getRoot();
        root.setAttribute("viewBox", "0 0 " + root.getAttribute("width") + " " + root.getAttribute("height"));
        root.setAttribute("font-family", FONTS);
        NodeList elements = root.getElementsByTagName("*");
        List<Element> all = new ArrayList<>();
        for (int i = 0, count = elements.getLength(); i < count; i++) {
            all.add((Element) elements.item(i));
        }
        int texts = 0;
        for (Element element : all) {
            element.removeAttribute("font-family");
            if (element.getTagName().equals("text")) {
                // Keeps the layout in a viewer that has other fonts.
                element.setAttribute("textLength", textWidths.get(texts++).toString());
                element.removeAttribute("xml:space");
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(root), new StreamResult(bytes));
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    private static SVGGeneratorContext context() {
        try {
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
            context.setPrecision(2);
            context.setComment(null);
            return context;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
