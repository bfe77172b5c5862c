package dev.idlebench.harness.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.results.live.LiveCell.Client;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

final class ClientTallyTest {
    private static final long TIMEOUT = 8_000;
    private static final long LATE = 100;

    private final ClientTally tally = new ClientTally(TIMEOUT, LATE);
    private final Conversation conversation = new Conversation(0, 5);

    @Test
    void errorCountsFromTheLastEchoedMessage() {
        exchange(1_000);
        exchange(2_000);
        Client seen = closeAt(10_030);
        assertThat(seen.evictions().errorNanos(50)).contains(30L);
        assertThat(seen.closedWrongly()).isZero();
    }

    @Test
    void aCloseBeforeTheDeadlineIsWrong() {
        exchange(1_000);
        Client seen = closeAt(8_999);
        assertThat(seen.closedWrongly()).isOne();
        assertThat(seen.evictions().early()).isOne();
    }

    @Test
    void aMessageThatCrossedTheCloseIsNoFault() {
        exchange(1_000);
        conversation.sent(9_001);
        Client seen = closeAt(9_002);
        assertThat(seen.closedWrongly()).isZero();
        assertThat(seen.evictions().errorNanos(0)).contains(2L);
    }

    @Test
    void aMessageSentInTimeAndIgnoredIsAFault() {
        exchange(1_000);
        conversation.sent(8_000);
        assertThat(closeAt(9_050).closedWrongly()).isOne();
    }

    @Test
    void leftOpenMeansPastTheDeclaredLatenessAndTheGrace() {
        long latest = 5 + TIMEOUT + LATE + ClientTally.GRACE_NANOS;
        tally.foundOpen(conversation, latest);
        assertThat(tally.sum(0).leftOpen()).isZero();
        tally.foundOpen(conversation, latest + 1);
        assertThat(tally.sum(0).leftOpen()).isOne();
    }

    private void exchange(long at) {
        conversation.sent(at + 3);
        for (byte part : ByteBuffer.allocate(Long.BYTES).putLong(at).array()) {
            conversation.echoed(part);
        }
    }

    private Client closeAt(long now) {
        tally.closedByServer(conversation, now);
        return tally.sum(0);
    }
}
