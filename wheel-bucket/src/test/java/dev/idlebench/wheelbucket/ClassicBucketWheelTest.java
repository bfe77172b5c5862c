package dev.idlebench.wheelbucket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Script;
import dev.idlebench.testkit.Scripts;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class ClassicBucketWheelTest extends EvictorContract {
    private static final Settings SETTINGS = new Settings(0, 1_000, 8_000, 0);

    @Override
    protected Strategy strategy() {
        return new ClassicBucketWheelStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("wheel-bucket-classic");
        assertThat(strategy().family()).isEqualTo("wheel-bucket");
        assertThat(strategy().kind()).isEqualTo(Kind.CLASSIC);
        assertThat(strategy().description()).contains("references").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(new Accuracy(1_000, 1_000));
    }

    @Property(tries = 150)
    void referenceCountsMatchTheBuckets(@ForAll(supplier = Scripts.class) Script script) {
        script.run(strategy(), ClassicBucketWheel.class, wheel -> {
            Map<ClassicEntry, Integer> holders = countHolders(wheel.ring);
            holders.forEach((entry, buckets) -> {
                assertThat(entry.references).isEqualTo(buckets);
                assertThat(entry.cancelled).isEqualTo(wheel.find(entry.id) != entry);
            });
            assertThat(holders.keySet().stream()
                            .filter(entry -> entry.cancelled)
                            .count())
                    .as("cancelled entries in the ring")
                    .isLessThanOrEqualTo(wheel.size());
            if (holders.isEmpty()) {
                assertThat(wheel.ring.nextDrop()).isEqualTo(Long.MAX_VALUE);
            } else {
                assertThat(wheel.ring.bucketAt(wheel.ring.slotOf(wheel.ring.nextDrop())))
                        .isNotEmpty();
            }
        });
    }

    private static Map<ClassicEntry, Integer> countHolders(ClassicRing ring) {
        Map<ClassicEntry, Integer> holders = new HashMap<>();
        for (int slot = 0; slot < ring.length(); slot++) {
            ring.bucketAt(slot).forEach(entry -> holders.merge(entry, 1, Integer::sum));
        }
        return holders;
    }
}
