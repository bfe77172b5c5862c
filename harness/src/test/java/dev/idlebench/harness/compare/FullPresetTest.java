package dev.idlebench.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.catalog.Catalog;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.spi.Strategy;
import java.util.List;
import org.junit.jupiter.api.Test;

final class FullPresetTest {
    private final Catalog catalog = Catalog.load(List.of());

    @Test
    void sweepsEveryWorkloadSizeDriverAndTick() {
        List<GroupPlan> groups = FullPreset.full(catalog.all(), List.of());
        assertThat(groups.stream().map(group -> group.source().name()).distinct())
                .hasSize(6);
        assertThat(groups)
                .extracting(group -> group.source().connections())
                .containsOnly(1_000, 10_000, 100_000, 1_000_000);
        assertThat(groups).extracting(GroupPlan::driver).containsOnly(Driver.values());
        assertThat(groups).extracting(group -> group.tick() / 1_000_000).containsOnly(1L, 10L, 100L, 1_000L);
        assertThat(groups).extracting(GroupPlan::identity).doesNotHaveDuplicates();
    }

    @Test
    void aPluginIsInEveryGroup() {
        Strategy plugged = catalog.find("caffeine");
        assertThat(FullPreset.full(catalog.all(), List.of(plugged)))
                .allMatch(group -> group.strategies().contains(plugged));
    }
}
