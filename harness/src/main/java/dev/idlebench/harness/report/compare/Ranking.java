package dev.idlebench.harness.report.compare;

import dev.idlebench.harness.report.Estimate;
import dev.idlebench.harness.report.page.Numbers;
import dev.idlebench.harness.results.Contender.Role;
import dev.idlebench.harness.results.TrafficSummary;
import dev.idlebench.harness.results.compare.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A group's strategies in order of cost.
 *
 * @param entries the control, the measured from the fastest, the too slow, the failed
 * @param tiers the ranked entries: each tier is the fastest that is left and all that tie with it
 */
record Ranking(Group group, List<CellView> entries, List<List<CellView>> tiers) {
    static Ranking of(Group group) {
        List<CellView> entries = group.cells().stream()
                .map(CellView::new)
                .sorted(Comparator.comparing((CellView entry) -> !entry.is(Role.CONTROL))
                        .thenComparing(entry -> entry.cost().isEmpty())
                        .thenComparing(entry -> entry.nanos().orElse(Double.MAX_VALUE)))
                .toList();
        List<CellView> left =
                new ArrayList<>(entries.stream().filter(CellView::isRanked).toList());
        List<List<CellView>> tiers = new ArrayList<>();
        while (!left.isEmpty()) {
            Estimate fastest = left.get(0).measured();
            List<CellView> tier = left.stream()
                    .filter(entry -> entry.measured().ties(fastest))
                    .toList();
            tiers.add(tier);
            left.removeAll(tier);
        }
        return new Ranking(group, entries, tiers);
    }

    TrafficSummary traffic() {
        return group.traffic();
    }

    String workload() {
        return traffic().name();
    }

    GroupSetting setting() {
        return new GroupSetting(traffic().connections(), group.driver(), group.tickNanos(), group.inObjects());
    }

    String title() {
        return workload() + ", " + setting().label();
    }

    /** The entries that have a rank, from the fastest. */
    List<CellView> ranked() {
        return entries.stream().filter(CellView::isRanked).toList();
    }

    Optional<CellView> fastest(Predicate<CellView> among) {
        return ranked().stream().filter(among).findFirst();
    }

    Optional<CellView> fastest() {
        return fastest(entry -> true);
    }

    Optional<CellView> fastestPeer() {
        return fastest(entry -> entry.is(Role.PEER));
    }

    /** The fastest peer's cost over that of the fastest of {@code ours}. */
    Optional<Estimate> speedUp(Predicate<CellView> ours) {
        return fastestPeer()
                .flatMap(peer -> fastest(ours).map(entry -> peer.measured().over(entry.measured())));
    }

    /** The fastest that does not tie for first place. */
    Optional<CellView> runnerUp() {
        return tiers.stream().skip(1).findFirst().map(tier -> tier.get(0));
    }

    /** 3, or 3= in a tie; empty without a rank, or without an interval to base one on. */
    String rank(CellView entry) {
        int ahead = 0;
        for (List<CellView> tier : tiers) {
            if (tier.contains(entry) && entry.measured().hasInterval()) {
                return Numbers.count(ahead + 1L) + (tier.size() > 1 ? "=" : "");
            }
            ahead += tier.size();
        }
        return "";
    }

    /** A count over the whole replay as a rate, unless the traffic took no time. */
    Optional<Double> perSecond(long count) {
        return traffic().spanNanos() > 0 ? Optional.of(count * 1e9 / traffic().spanNanos()) : Optional.empty();
    }

    /** The share of one core that an entry takes at the traffic's own event rate. */
    Optional<Double> coreShare(CellView entry) {
        return perSecond(traffic().events()).flatMap(rate -> entry.nanos().map(nanos -> rate * nanos / 1e9));
    }
}
