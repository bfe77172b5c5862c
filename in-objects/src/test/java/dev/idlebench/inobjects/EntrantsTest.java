package dev.idlebench.inobjects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.idlebench.peers.AgronaStrategy;
import dev.idlebench.peers.ScanStrategy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jol.info.ClassLayout;

/** Every entrant pays for the same objects. */
final class EntrantsTest {
    private static final Settings SETTINGS = new Settings(0, 1_000, 1_000_000, 1);

    static Strategy named(String name) {
        return Entrants.all().stream()
                .filter(entrant -> entrant.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    static Stream<Evictor> servers() {
        Stream<Strategy> timed = Stream.concat(Entrants.all().stream(), Stream.of(Entrants.byId(new ScanStrategy())));
        return Stream.concat(
                timed.map(entrant -> entrant.create(SETTINGS)), Stream.of(Entrants.withoutTimer(SETTINGS)));
    }

    @Test
    void aStrategyHeldByIdKeepsItsParameters() {
        Strategy held = Entrants.byId(new AgronaStrategy()).with("table", "compact");
        assertThat(held.parameters()).hasToString("{table=compact}");
        assertThat(held.create(SETTINGS))
                .isInstanceOf(IdServer.class)
                .extracting("evictor")
                .asString()
                .contains("Compact");
    }

    @Test
    void anEntrantWithTheTimeInTheObjectHasNoTable() {
        assertThat(Entrants.all())
                .allSatisfy(entrant -> assertThat(entrant.parameters()).isEmpty());
        assertThatIllegalArgumentException().isThrownBy(() -> named("agrona").with("table", "compact"));
    }

    @ParameterizedTest
    @MethodSource("servers")
    void eachOpenMakesAnObjectOf256BytesAndACloseDropsIt(Server<?> server) {
        server.track(5, 0, 1_000_000);
        Object first = server.table()[5];
        assertThat(ClassLayout.parseInstance(first).instanceSize()).isEqualTo(256);
        assertThat(server.touch(5, 1)).isTrue();
        assertThat(server.cancel(5)).isTrue();
        assertThat(server.table()[5]).isNull();
        assertThat(server.touch(5, 2)).isFalse();

        server.track(5, 3, 1_000_000);
        assertThat(server.table()[5]).isNotNull().isNotSameAs(first);
        assertThat(server.size()).isOne();
    }
}
