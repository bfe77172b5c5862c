package dev.idlebench.harness.trace.read.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;

/** Turns the local times of one file into instants. */
public interface LocalClock {
    static LocalClock in(Optional<ZoneId> zone) {
        return zone.<LocalClock>map(ZonedClock::new).orElseGet(UnknownClock::new);
    }

    /** Takes the times in the order of their rows, each with its text. */
    Instant instant(LocalDateTime local, String text);

    /** To follow the form of the times, as in "dates in UTC". */
    String description();

    /** Throws if a change of the clocks has left the times in doubt. */
    void finish();
}
