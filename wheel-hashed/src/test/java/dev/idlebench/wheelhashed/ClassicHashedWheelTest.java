package dev.idlebench.wheelhashed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Script;
import dev.idlebench.testkit.Scripts;
import dev.idlebench.wheelhashed.ClassicLevels.Timer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class ClassicHashedWheelTest extends EvictorContract {
    private static final Settings SETTINGS = new Settings(0, 1_000, 8_000, 0);

    @Override
    protected Strategy strategy() {
        return new ClassicHashedWheelStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("wheel-hashed-classic");
        assertThat(strategy().family()).isEqualTo("wheel-hashed");
        assertThat(strategy().kind()).isEqualTo(Kind.CLASSIC);
        assertThat(strategy().description()).contains("cascade").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(new Accuracy(0, 1_000));
    }

    @Property(tries = 150)
    void eachTimerIsLinkedUnderItsHighestDifferingDigit(@ForAll(supplier = Scripts.class) Script script) {
        script.run(strategy(), ClassicHashedWheel.class, wheel -> {
            int linked = 0;
            for (int bucket = 0; bucket < wheel.levels.heads.length; bucket++) {
                Timer previous = null;
                for (Timer timer = wheel.levels.heads[bucket]; timer != null; timer = timer.next) {
                    assertThat(timer).isSameAs(wheel.find(timer.id));
                    assertThat(timer.previous).isSameAs(previous);
                    assertThat(timer.dueTick).isGreaterThanOrEqualTo(wheel.levels.currentTick);
                    assertThat(timer.bucket)
                            .isEqualTo(bucket)
                            .isEqualTo(bucketOf(timer.dueTick, wheel.levels.currentTick));
                    previous = timer;
                    linked++;
                }
            }
            assertThat(linked).isEqualTo(wheel.size());
        });
    }

    private static int bucketOf(long due, long current) {
        return due / 64 == current / 64 ? (int) (due % 64) : 64 + bucketOf(due / 64, current / 64);
    }
}
