package dev.idlebench.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.workload.Workload;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Strategy;
import java.util.List;
import org.junit.jupiter.api.Test;

final class FullPresetTest {
    private final Catalog catalog = Catalog.load(List.of());

    private final List<GroupPlan> groups = FullPreset.full(catalog.all(), List.of());

    @Test
    void everyStrategyMeetsEveryWorkloadUnderTheSameConditions() {
        List<GroupPlan> complete = groups.stream()
                .filter(group -> group.strategies().equals(catalog.all()))
                .toList();

        assertThat(complete)
                .extracting(group -> group.source().name())
                .containsExactlyInAnyOrderElementsOf(
                        Workload.all().stream().map(Workload::name).toList());
        assertThat(complete.stream()
                        .map(group -> List.of(group.source().connections(), group.driver(), group.tick()))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void everyGroupRacesOursAgainstAPeerAndNoneIsMeasuredTwice() {
        assertThat(groups)
                .allSatisfy(group -> assertThat(group.strategies())
                        .extracting(Strategy::kind)
                        .contains(Kind.TUNED, Kind.PEER));
        assertThat(groups).extracting(GroupPlan::label).doesNotHaveDuplicates();
    }

    @Test
    void aNarrowerChoiceLeavesOutTheGroupsThatItWouldEmpty() {
        Strategy slow = catalog.find("caffeine");

        assertThat(FullPreset.full(List.of(slow), List.of()))
                .isNotEmpty()
                .hasSizeLessThan(groups.size())
                .allMatch(group -> group.strategies().equals(List.of(slow)));
    }

    @Test
    void aPluginIsInEveryGroup() {
        Strategy plugged = catalog.find("caffeine");
        assertThat(FullPreset.full(catalog.all(), List.of(plugged)))
                .allMatch(group -> group.strategies().contains(plugged));
    }
}
