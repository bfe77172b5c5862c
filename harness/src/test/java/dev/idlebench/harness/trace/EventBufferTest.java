package dev.idlebench.harness.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class EventBufferTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 100})
    void growsFromAnyCapacityAndKeepsEachTimeout(int capacity) {
        EventBuffer events = new EventBuffer(capacity);
        for (int event = 0; event < 50; event++) {
            events.add(event, 7, EventKind.DATA, 10 + event);
        }
        Trace trace = events.toTrace(49);

        assertThat(IntStream.range(0, trace.size()).mapToLong(trace::timeout).toArray())
                .isEqualTo(LongStream.range(10, 60).toArray());
    }

    @Test
    void aTraceNumbersConnectionsAsTheyAppearAndStopsAtItsEnd() {
        EventBuffer events = new EventBuffer(1, 3);
        events.add(0, 9, EventKind.OPEN, 5);
        events.add(4, 2, EventKind.DATA, 5);
        events.add(5, 9, EventKind.CLOSE, 6);
        assertThatThrownBy(() -> events.add(6, 0, EventKind.DATA, 5)).hasMessageContaining("more than 3 events");

        Trace trace = events.toTrace(4);

        assertThat(Traces.rows(trace)).containsExactly("0 0 OPEN", "4 1 DATA");
        assertThat(trace.hasOneTimeout()).isTrue();
    }
}
