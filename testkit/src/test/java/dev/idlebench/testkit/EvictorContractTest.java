package dev.idlebench.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class EvictorContractTest {
    /** An inherited name would silently win over one that the subclass imports. */
    @Test
    void aSubclassInheritsNoConstantOrType() {
        assertThat(EvictorContract.class.getInterfaces()).isNotEmpty().allSatisfy(group -> {
            assertThat(group.getDeclaredFields())
                    .filteredOn(field -> !field.isSynthetic())
                    .isEmpty();
            assertThat(group.getDeclaredClasses()).isEmpty();
        });
    }
}
