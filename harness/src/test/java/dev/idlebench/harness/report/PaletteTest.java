package dev.idlebench.harness.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Contender.Role;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class PaletteTest {
    @Test
    void variantsKeepTheirFamilysHueAndNoTwoLookAlike() {
        List<Contender> all = new ArrayList<>(
                List.of(hashed("wheel-hashed"), hashed("wheel-hashed:table=wide"), hashed("wheel-linux")));
        IntStream.range(0, 12).forEach(shift -> all.add(hashed("wheel-linux:shift=" + shift)));
        Palette palette = new Palette(all);

        assertThat(all)
                .map(palette::look)
                .doesNotHaveDuplicates()
                .allSatisfy(look -> assertThat(hue(look)).isCloseTo(hue(palette.look(all.get(0))), within(0.01f)));
    }

    private static Contender hashed(String name) {
        return new Contender(name, "wheel-hashed", Role.TUNED, "", 0, 0, 0);
    }

    private static float hue(Look look) {
        return Color.RGBtoHSB(look.rgb() >> 16, (look.rgb() >> 8) & 0xff, look.rgb() & 0xff, null)[0];
    }
}
