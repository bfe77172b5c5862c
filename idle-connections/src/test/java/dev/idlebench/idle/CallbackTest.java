package dev.idlebench.idle;

import static dev.idlebench.idle.Model.MS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idlebench.idle.Model.Connection;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;

/** Whatever a callback does, no other connection is lost or reported twice. */
@AddLifecycleHook(Seeded.class)
final class CallbackTest {
    private final Model model = new Model(100 * MS, 10 * MS);
    private final List<Connection> three = model.openMany(3);

    /** muduo 668. */
    @Test
    void itMayCancelOthersThatAreDue() {
        model.onEviction = first -> three.forEach(Connection::hangUp);
        assertThat(evictAllThree()).isOne();
        model.assertAllGoWithin(0);
    }

    @Test
    void itMaySaveOthersThatAreDue() {
        model.onEviction = first -> three.forEach(Connection::speak);
        assertThat(evictAllThree()).isOne();
        model.onEviction = connection -> {};
        model.assertAllGoWithin(100 * MS);
    }

    @Test
    void itsOwnTimerIsNoLongerWatched() {
        model.onEviction = connection -> {
            assertThat(connection.cancel()).isFalse();
            assertThat(connection.setTimeout(ofSeconds(1))).isFalse();
        };
        assertThat(evictAllThree()).isEqualTo(3);
    }

    /** arduino-timer 71. */
    @Test
    void itMayAddOthersAndItself() {
        model.onEviction = connection -> {
            model.open(50 * MS);
            connection.add(50 * MS);
        };
        assertThat(evictAllThree()).isEqualTo(3);
        model.onEviction = connection -> {};
        model.assertAllGoWithin(50 * MS);
        assertThat(model.evicted).hasSize(9);
    }

    @Test
    void itMayEvictInItsTurn() {
        model.onEviction = connection -> model.idle.evictIdle();
        assertThat(evictAllThree()).isOne();
        assertThat(model.evicted).containsExactlyInAnyOrderElementsOf(three);
    }

    @Test
    void itMayCloseTheInstance() {
        model.onEviction = connection -> model.idle.close();
        assertThat(evictAllThree()).isOne();
    }

    /** puerts 57. */
    @Test
    void theFirstExceptionIsThrownAtTheEndAndCarriesTheOthers() {
        model.onEviction = connection -> {
            if (model.evicted.size() != 2) {
                throw new IllegalStateException("number " + model.evicted.size());
            }
        };
        Throwable thrown = catchThrowable(this::evictAllThree);
        assertThat(thrown).hasMessage("number 1");
        assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("number 3");
        assertThat(model.evicted).containsExactlyInAnyOrderElementsOf(three);
        model.assertAllGoWithin(0);
    }

    @Test
    void itMayThrowOneExceptionEveryTime() {
        RuntimeException shared = new IllegalStateException();
        model.onEviction = connection -> {
            throw shared;
        };
        assertThatThrownBy(this::evictAllThree).isSameAs(shared).hasNoSuppressedExceptions();
        assertThat(model.evicted).containsExactlyInAnyOrderElementsOf(three);
    }

    @Test
    void anErrorEndsTheCallAndTheNextGoesOn() {
        model.onEviction = connection -> {
            throw new StackOverflowError();
        };
        assertThatThrownBy(this::evictAllThree).isInstanceOf(StackOverflowError.class);
        model.onEviction = connection -> {};
        assertThat(model.idle.nanosUntilPoll()).isZero();
        assertThat(model.idle.evictIdle()).isEqualTo(2);
    }

    @Test
    void anErrorCarriesTheExceptionBeforeIt() {
        RuntimeException earlier = new IllegalStateException();
        model.onEviction = connection -> {
            if (model.evicted.size() == 1) {
                throw earlier;
            }
            throw new StackOverflowError();
        };
        assertThat(catchThrowable(this::evictAllThree).getSuppressed()).containsExactly(earlier);
    }

    @Property(tries = 100)
    void itMayDoAnythingAndThenThrow(@ForAll long seed) {
        Random random = new Random(seed);
        Model busy = new Model(20 * MS, MS);
        Traffic traffic = new Traffic(busy, random, 20 * MS);
        RuntimeException exception = new IllegalStateException();
        Error error = new OutOfMemoryError();
        busy.onEviction = connection -> {
            traffic.act(random.nextInt(4));
            switch (random.nextInt(6)) {
                case 0 -> throw exception;
                case 1 -> throw error;
                default -> {}
            }
        };
        while (busy.now() < 100 * MS) {
            traffic.act(5);
            busy.pass(busy.untilPoll());
            assertThat(catchThrowable(busy::poll)).isIn(null, exception, error);
        }
        busy.onEviction = connection -> {};
        busy.assertAllGoWithin(20 * MS);
    }

    /** Makes the one call of {@code evictIdle} at which all three are due. */
    private int evictAllThree() {
        model.follow(100 * MS);
        model.pass(10 * MS);
        return model.idle.evictIdle();
    }
}
