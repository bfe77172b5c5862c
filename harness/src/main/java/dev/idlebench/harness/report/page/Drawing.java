package dev.idlebench.harness.report.page;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A chart that can draw itself in every format. */
@FunctionalInterface
public interface Drawing {
    enum Format {
        PNG,
        SVG;

        public String file(String stem) {
            return stem + "." + name().toLowerCase(Locale.ROOT);
        }
    }

    byte[] draw(Format format);

    /** The names that drawings with these stems are saved under. */
    static List<String> files(String... stems) {
        return Stream.of(stems)
                .flatMap(stem -> Stream.of(Format.values()).map(format -> format.file(stem)))
                .toList();
    }
}
