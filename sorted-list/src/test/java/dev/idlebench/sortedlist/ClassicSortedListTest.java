package dev.idlebench.sortedlist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.sortedlist.ClassicSortedList.Node;
import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Kind;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import dev.idlebench.testkit.EvictorContract;
import dev.idlebench.testkit.Script;
import dev.idlebench.testkit.Scripts;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class ClassicSortedListTest extends EvictorContract {
    private static final Settings SETTINGS = new Settings(0, 1_000, 8_000, 0);

    @Override
    protected Strategy strategy() {
        return new ClassicSortedListStrategy();
    }

    @Override
    protected boolean isFairUnderOverload() {
        return true;
    }

    @Example
    void describesItself() {
        assertThat(strategy().name()).isEqualTo("sorted-list-classic");
        assertThat(strategy().family()).isEqualTo("sorted-list");
        assertThat(strategy().kind()).isEqualTo(Kind.CLASSIC);
        assertThat(strategy().description()).contains("deadline order").hasLineCount(1);
        assertThat(strategy().accuracy(SETTINGS)).isEqualTo(Accuracy.EXACT);
    }

    @Property(tries = 150)
    void deadlinesAscendAndLinksRunBothWays(@ForAll(supplier = Scripts.class) Script script) {
        script.run(strategy(), ClassicSortedList.class, list -> {
            List<Node> nodes = list.nodes();
            assertThat(nodes)
                    .hasSize(list.size())
                    .allMatch(node -> node.next.previous == node && node.previous.next == node);
            assertThat(nodes.stream().mapToLong(Node::deadline).toArray()).isSorted();
        });
    }

    @Example
    void underOneTimeoutDataMovesANodeToTheTail() {
        ClassicSortedList list = listOf(10, 10, 10);

        list.touch(1, 4);
        list.touch(0, 4);

        assertThat(list.nodes()).extracting(node -> node.id).containsExactly(2, 1, 0);
        assertThat(list.nodes()).extracting(node -> node.lastReceiveTime).containsExactly(0L, 4L, 4L);
    }

    @Example
    void underMixedTimeoutsANodeWalksBackToItsPlace() {
        ClassicSortedList list = listOf(30, 20, 10, Long.MAX_VALUE);
        assertThat(list.nodes()).extracting(node -> node.id).containsExactly(2, 1, 0, 3);

        list.touch(2, 15);

        assertThat(list.nodes()).extracting(node -> node.id).containsExactly(1, 2, 0, 3);
    }

    private static ClassicSortedList listOf(long... timeouts) {
        ClassicSortedList list = new ClassicSortedList(SETTINGS);
        for (int id = 0; id < timeouts.length; id++) {
            list.track(id, 0, timeouts[id]);
        }
        return list;
    }
}
