package dev.idlebench.harness.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.spi.Strategy;
import java.util.List;
import org.junit.jupiter.api.Test;

final class CatalogTest {
    private final Catalog catalog = Catalog.load(List.of());

    @Test
    void theRaceInObjectsHasFourEntrantsAndTakesAnyOtherByName() {
        Catalog held = catalog.inObjects();
        assertThat(held.select(List.of()))
                .map(Strategy::name)
                .containsExactly("idle-connections", "agrona", "kafka", "netty");
        assertThat(held.find("agrona").description()).endsWith("holds the time");
        assertThat(held.find("wheel-bucket").description()).endsWith("holds its id");
    }

    @Test
    void theLibraryIsRefusedOnBareIdsWithTheWayOut() {
        assertThat(catalog.select(List.of())).doesNotContain(Catalog.LIBRARY);
        assertThatThrownBy(() -> catalog.select(List.of("Idle-Connections")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("add --in-objects");
    }
}
