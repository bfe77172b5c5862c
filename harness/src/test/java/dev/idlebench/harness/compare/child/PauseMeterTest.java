package dev.idlebench.harness.compare.child;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.harness.replay.CompiledTrace;
import dev.idlebench.harness.replay.CompiledTraces;
import dev.idlebench.harness.replay.Driver;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

final class PauseMeterTest {
    private static final long SECOND = CompiledTraces.SECOND;

    @Test
    void noPollOutlastsEveryDrain() throws IOException {
        for (int run = 0; run < 5; run++) {
            ForkReport report = measure(sound -> sound);

            assertThat(report.polls().longest())
                    .isPositive()
                    .isLessThanOrEqualTo(report.drains().longest());
            assertThat(report.polls().p99()).isLessThanOrEqualTo(report.polls().longest());
        }
    }

    @Test
    void aCollectionInsideThePausesIsNoted() throws IOException {
        ForkReport report = measure(sound -> new ForwardingEvictor(sound) {
            @Override
            public int poll(long now) {
                System.gc();
                return super.poll(now);
            }
        });

        assertThat(report.polls().collected()).isTrue();
        assertThat(report.drains().collected()).isTrue();
    }

    @Test
    void aCollectionBetweenThemIsNot() throws IOException {
        ForkReport report = measure(sound -> new ForwardingEvictor(sound) {
            @Override
            public void track(int id, long now, long timeout) {
                System.gc();
                super.track(id, now, timeout);
            }

            @Override
            public int poll(long now) {
                LockSupport.parkNanos(100_000);
                return super.poll(now);
            }
        });

        assertThat(report.polls().collected()).isFalse();
        assertThat(report.drains().collected()).isFalse();
    }

    private static ForkReport measure(UnaryOperator<Evictor> wrapper) throws IOException {
        CompiledTrace compiled = CompiledTraces.of("0,a,open,5", "1,b,open,5", "20,,end,");
        return PauseMeter.measure(
                new LoadedJob(new Saboteur(wrapper, Accuracy.EXACT), compiled, Driver.DEADLINE, SECOND, false), 0);
    }
}
