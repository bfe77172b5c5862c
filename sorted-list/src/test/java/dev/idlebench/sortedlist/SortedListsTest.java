package dev.idlebench.sortedlist;

import static dev.idlebench.spi.Evictor.AGAIN;
import static dev.idlebench.spi.Evictor.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Model;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

final class SortedListsTest extends EvictorContract {
    private static final long TIMEOUT = 8_000;
    private static final Settings SETTINGS = new Settings(0, 1_000, TIMEOUT, 0);

    @Override
    protected Strategy strategy() {
        return new SortedListStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("sorted-list");
        assertThat(strategy().family()).isEqualTo("sorted-list");
        assertThat(strategy().kind()).isEqualTo(Kind.TUNED);
        assertThat(strategy().description()).contains("list").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(Accuracy.EXACT);
    }

    @Property(tries = 50)
    void aListIsInTheOrderOfLastReceiveTimes(@ForAll List<@IntRange(max = 20) Integer> senders) {
        Model model = new Model(strategy(), SETTINGS);
        Set<Integer> order = new LinkedHashSet<>();
        for (int id : senders) {
            if (order.remove(id)) {
                model.touch(id);
            } else {
                model.track(id, TIMEOUT);
            }
            order.add(id);
            model.advance(1);
        }
        model.advance(TIMEOUT);
        assertThat(model.drain()).containsExactlyElementsOf(order);
    }

    @Example
    void aListIsFreedHoweverItEmpties() {
        SortedLists evictor = new SortedLists(SETTINGS);
        evictor.track(0, 0, 10);
        evictor.track(1, 0, 10);
        evictor.track(2, 0, 20);
        evictor.track(3, 0, 30);
        evictor.track(4, 0, 40);

        evictor.cancel(0);
        assertThat(evictor.timeouts.listOf(10)).isNotEqualTo(NONE);
        evictor.cancel(1);
        assertThat(evictor.timeouts.listOf(10)).isEqualTo(NONE);
        assertThat(evictor.nanosUntilPoll(0)).isEqualTo(20);
        assertThat(evictor.poll(20)).isEqualTo(2);
        assertThat(evictor.timeouts.listOf(20)).isEqualTo(NONE);
        evictor.track(3, 20, 40);
        assertThat(evictor.timeouts.listOf(30)).isEqualTo(NONE);
        evictor.clear();
        assertThat(evictor.timeouts.listOf(40)).isEqualTo(NONE);
    }

    @Example
    void aPollGivesUpAfter32StaleHeads() {
        assertThat(pollWithStaleHeads(31)).isEqualTo(NONE);
        assertThat(pollWithStaleHeads(32)).isEqualTo(AGAIN);
    }

    private int pollWithStaleHeads(int lists) {
        Model model = new Model(strategy(), SETTINGS);
        for (int id = 0; id < lists; id++) {
            model.track(id, TIMEOUT + id);
        }
        model.advance(TIMEOUT + lists);
        for (int id = 0; id < lists; id++) {
            model.touch(id);
        }
        return model.poll();
    }
}
