package dev.idlebench.harness.report;

import dev.idlebench.harness.report.chart.Look;
import dev.idlebench.harness.report.chart.Symbol;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Contender.Role;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives a family one colour-blind-safe hue and one shape in every chart. Classic is hollow; peers are grey. */
public final class Palette {
    private static final List<String> FAMILIES = List.of("wheel-bucket", "wheel-hashed", "heap-timer", "sorted-list");
    private static final List<Integer> HUES = List.of(0x0072b2, 0x009e73, 0xd55e00, 0xcc79a7);
    private static final List<Integer> GUEST_HUES = List.of(0xe69f00, 0x56b4e9, 0x882255, 0x332288, 0x999933);
    private static final List<Symbol> SYMBOLS =
            List.of(Symbol.CIRCLE, Symbol.SQUARE, Symbol.DIAMOND, Symbol.UP, Symbol.DOWN, Symbol.CROSS, Symbol.PLUS);
    private static final List<Integer> GREYS = List.of(0x4d4d4d, 0x808080, 0xa0a0a0);
    private static final int BLACK = 0x000000;

    private final List<Contender> strategies;

    /** A palette for all the strategies of one report. */
    public Palette(List<Contender> strategies) {
        this.strategies = strategies;
    }

    public Look look(Contender strategy) {
        if (strategy.role() == Role.CONTROL) {
            return new Look(BLACK, Symbol.POINT, false);
        }
        if (isGrey(strategy)) {
            int peer = position(strategy, strategies.stream().filter(Palette::isGrey), Contender::name);
            return new Look(cycle(GREYS, peer), cycle(SYMBOLS, peer), peer >= SYMBOLS.size());
        }
        int family = FAMILIES.indexOf(strategy.family());
        boolean hollow = strategy.role() == Role.CLASSIC;
        if (family >= 0 && !isGuest(strategy)) {
            return new Look(HUES.get(family), SYMBOLS.get(family), hollow);
        }
        List<Contender> guests = strategies.stream().filter(Palette::isGuest).toList();
        int hue = family >= 0
                ? HUES.get(family)
                : cycle(GUEST_HUES, position(strategy, guests.stream(), Contender::family));
        return new Look(
                hue, cycle(SYMBOLS, FAMILIES.size() + position(strategy, guests.stream(), Contender::name)), hollow);
    }

    public static boolean isGrey(Contender strategy) {
        return strategy.role() == Role.PEER || strategy.role() == Role.BASELINE;
    }

    /** A plugin's strategy. One that joins a family of ours takes its hue, but a shape of its own. */
    private static boolean isGuest(Contender strategy) {
        return strategy.role() != Role.CONTROL
                && !isGrey(strategy)
                && !FAMILIES.contains(strategy.name().replaceFirst("-classic$", ""));
    }

    private static int position(Contender strategy, Stream<Contender> among, Function<Contender, String> key) {
        return among.map(key).distinct().sorted().toList().indexOf(key.apply(strategy));
    }

    private static <T> T cycle(List<T> items, int index) {
        return items.get(Math.floorMod(index, items.size()));
    }
}
