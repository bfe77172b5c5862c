package dev.idlebench.harness.report.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The items of two lists, paired by name. Items that share a name are paired in their order. */
record Matching<T>(List<Both<T>> both, List<T> onlyA, List<T> onlyB) {
    record Both<T>(T a, T b) {}

    static <T> Matching<T> of(List<T> a, List<T> b, Function<T, String> name) {
        Matching<T> matching = new Matching<>(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(b));
        for (T item : a) {
            int partner = matching.onlyB.stream().map(name).toList().indexOf(name.apply(item));
            if (partner < 0) {
                matching.onlyA.add(item);
            } else {
                matching.both.add(new Both<>(item, matching.onlyB.remove(partner)));
            }
        }
        return matching;
    }
}
