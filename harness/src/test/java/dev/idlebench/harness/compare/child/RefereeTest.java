package dev.idlebench.harness.compare.child;

import static dev.idlebench.harness.replay.CompiledTraces.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraces;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each way to be wrong is caught and named. */
final class RefereeTest {
    @Test
    void aSoundStrategyPasses() throws Exception {
        assertThat(audit(sound -> sound)).isInstanceOf(AuditFinding.Sound.class);
    }

    @Test
    void oneNanosecondEarly() throws Exception {
        assertThat(failure(shiftedBy(-1))).contains("1 ns early, where it declared at most 0 s for a timeout of 5 s");
    }

    @Test
    void oneNanosecondLate() throws Exception {
        assertThat(failure(shiftedBy(1))).contains("1 ns late, where it declared at most 0 s for a timeout of 5 s");
    }

    @Test
    void aShareOfTheTimeoutIsAllowedOnTopOfTheFixedBound() throws Exception {
        Accuracy declared = new Accuracy(0, 1, 0.25);

        assertThat(audit(shiftedBy(5 * SECOND / 4 + 1), declared)).isInstanceOf(AuditFinding.Sound.class);
        assertThat(audit(shiftedBy(5 * SECOND / 4 + 2), declared).toString())
                .contains("1.250000002 s late, where it declared at most 1.250000001 s for a timeout of 5 s");
    }

    @Test
    void thoseStillHeldPastTheirDeadlinesAtTheEndAreCounted() throws Exception {
        AuditFinding.Sound sound = (AuditFinding.Sound) audit(shiftedBy(60 * SECOND), new Accuracy(0, 60 * SECOND));

        assertThat(sound.evictions().overdue()).isEqualTo(2);
    }

    @Test
    void aThrowFromInsideTheJdkIsPlacedInTheStrategy() throws Exception {
        assertThat(failure(sound -> List.of(sound).get(1)))
                .contains("IndexOutOfBoundsException", " at " + RefereeTest.class.getName());
    }

    @Test
    void neverWaking() throws Exception {
        assertThat(failure(sound -> new ForwardingEvictor(sound) {
                    @Override
                    public long nanosUntilPoll(long now) {
                        return Long.MAX_VALUE;
                    }
                }))
                .contains("had not evicted id", "where it declared at most 0 s for a timeout of 5 s");
    }

    @Test
    void losingAConnection() throws Exception {
        assertThat(failure(sound -> new ForwardingEvictor(sound) {
                    @Override
                    public void track(int id, long now, long timeout) {}
                }))
                .contains("lost id");
    }

    @Test
    void reportingTwice() throws Exception {
        assertThat(failure(sound -> new ForwardingEvictor(sound) {
                    private int last = NONE;

                    @Override
                    public int poll(long now) {
                        last = last >= 0 ? last : super.poll(now);
                        return last;
                    }
                }))
                .contains("which was not tracked");
    }

    @Test
    void spinningAfterADrain() throws Exception {
        assertThat(failure(sleeping(0))).contains("another poll at once");
    }

    @Test
    void throwing() throws Exception {
        assertThat(failure(sound -> {
                    throw new IllegalStateException("no\nway");
                }))
                .startsWith("threw java.lang.IllegalStateException: no?way at ");
    }

    @Test
    void hanging() throws Exception {
        AuditFinding finding = audit(sound -> {
            while (true) {
                LockSupport.park();
            }
        });
        assertThat(finding).isEqualTo(new AuditFinding.TooSlow("hung or averaged over 5 us a step", 5_000));
    }

    private static UnaryOperator<Evictor> shiftedBy(long nanos) {
        return sound -> new ForwardingEvictor(sound) {
            @Override
            public void track(int id, long now, long timeout) {
                super.track(id, now, timeout + nanos);
            }
        };
    }

    private static UnaryOperator<Evictor> sleeping(long nanos) {
        return sound -> new ForwardingEvictor(sound) {
            @Override
            public long nanosUntilPoll(long now) {
                return nanos;
            }
        };
    }

    private static String failure(UnaryOperator<Evictor> fault) throws Exception {
        return ((AuditFinding.Failed) audit(fault)).reason();
    }

    private static AuditFinding audit(UnaryOperator<Evictor> fault) throws Exception {
        return audit(fault, Accuracy.EXACT);
    }

    private static AuditFinding audit(UnaryOperator<Evictor> fault, Accuracy declared) throws Exception {
        CompiledTrace compiled = CompiledTraces.of("0,a,open,5", "1,b,open,5", "2,a,data,", "20,,end,");
        return AuditMain.audit(new LoadedJob(new Saboteur(fault, declared), compiled, Driver.DEADLINE, SECOND, false));
    }
}
