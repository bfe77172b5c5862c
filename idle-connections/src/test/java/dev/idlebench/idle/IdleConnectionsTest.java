package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static dev.idlebench.idle.Model.SECOND;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.idlebench.idle.Model.Connection;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arguments, defaults, {@code nanosUntilPoll} and {@code close}. */
final class IdleConnectionsTest {
    private final Model model = new Model(100 * MS, 10 * MS);

    @Test
    void eachConnectionIsEvictedOnceAfterItsOwnTimeout() {
        Connection usual = model.open();
        Connection brief = model.open(30 * MS);
        assertThat(model.idle.size()).isEqualTo(2);
        model.follow(SECOND);
        assertThat(model.evicted).containsExactly(brief, usual);
    }

    @Test
    void theServerMaySleepUntilTheNextTick() {
        assertThat(model.idle.nanosUntilPoll()).isEqualTo(10 * MS);
        model.pass(3 * MS);
        assertThat(model.idle.nanosUntilPoll()).isEqualTo(7 * MS);
        model.pass(11 * MS);
        assertThat(model.idle.nanosUntilPoll()).isZero();
        model.idle.evictIdle();
        assertThat(model.idle.nanosUntilPoll()).isEqualTo(6 * MS);
        model.passUncounted(-SECOND);
        assertThat(model.idle.nanosUntilPoll()).isEqualTo(10 * MS);
    }

    /** A closed instance asks for a whole tick, whatever the real clock says. */
    @ParameterizedTest
    @CsvSource({"PT0.000000001S, 1", "PT0.1S, 1", "PT3S, 30", "PT10S, 100", "PT2562047788015215H, 100"})
    void theDefaultTickIsAHundredthOfTheTimeoutWithinLimits(Duration timeout, long tickMillis) {
        IdleConnections idle = new IdleConnections(timeout);
        idle.close();
        assertThat(idle.nanosUntilPoll()).isEqualTo(tickMillis * MS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT0S", "PT-0.000000001S", "PT-2562047788015215H"})
    void aTimeoutMustBePositive(Duration timeout) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new IdleConnections(timeout))
                .withMessage("timeout must be positive: " + timeout);
        assertThatIllegalArgumentException().isThrownBy(() -> IdleConnections.start(timeout));
        assertThatIllegalArgumentException().isThrownBy(() -> model.idle.add(IdleTimer.of(() -> {}), timeout));
        assertThat(model.idle.size()).isZero();
    }

    @Test
    void aTickMustBeFromAMicrosecondToADay() {
        for (Duration tick : List.of(ofNanos(999), ofDays(1).plusNanos(1))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new IdleConnections(ofSeconds(1), tick, () -> 0))
                    .withMessageEndingWith(tick.toString());
        }
        for (Duration tick : List.of(ofNanos(1_000), ofDays(1))) {
            assertThat(new IdleConnections(ofSeconds(1), tick, () -> 0).nanosUntilPoll())
                    .isEqualTo(tick.toNanos());
        }
    }

    @Test
    void aNullIsRefusedAndChangesNothing() {
        assertThatNullPointerException().isThrownBy(() -> new IdleConnections(ofSeconds(1), ofMillis(1), null));
        assertThatNullPointerException().isThrownBy(() -> model.idle.add(null));
        assertThatNullPointerException().isThrownBy(() -> model.idle.add(IdleTimer.of(() -> {}), null));
        model.open();
        model.assertAllGoWithin(100 * MS);
    }

    @Test
    void closeEndsEveryWatchWithoutACallback() {
        Connection connection = model.open();
        model.follow(100 * MS);
        model.idle.close();
        model.idle.close();
        model.pass(100 * MS);
        connection.touch();
        assertThat(model.idle.evictIdle()).isZero();
        assertThat(model.idle.size()).isZero();
        assertThat(connection.cancel()).isFalse();
        assertThat(connection.setTimeout(ofSeconds(1))).isFalse();
        assertThatIllegalStateException().isThrownBy(model::open).withMessageContaining("closed");
    }

    @Test
    void afterCloseATimerMayBeAddedElsewhere() {
        Connection connection = model.open();
        model.idle.close();
        IdleConnections other = new IdleConnections(ofSeconds(1));
        other.add(connection);
        assertThat(other.size()).isOne();
        assertThat(connection.cancel()).isTrue();
    }

    @Test
    void afterCloseOneTimerKeepsNoOtherReachable() {
        Connection kept = model.open();
        WeakReference<Connection> weak = new WeakReference<>(model.open());
        model.connections.clear();
        model.idle.close();
        System.gc();
        assertThat(weak.get()).isNull();
        assertThat(kept.cancel()).isFalse();
    }
}
