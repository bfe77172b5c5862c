package dev.idlebench.wheelcore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class BucketsTest {
    private static final int COUNT = 3;

    @Test
    void listsABucketFromTheTopAcrossItsChunks() {
        Buckets buckets = new Buckets(COUNT, 200);
        IntStream.range(0, 200).forEach(id -> buckets.push(id % 2, id));

        assertThat(buckets.idsIn(1).toArray())
                .isEqualTo(IntStream.range(0, 100).map(i -> 199 - 2 * i).toArray());
        assertThat(buckets.idsIn(2)).isEmpty();
    }

    @Property(tries = 10, seed = "1")
    void agreesWithPlainStacksWhileItGrows(@ForAll Random random) {
        Buckets buckets = new Buckets(COUNT, 0);
        List<List<Integer>> stacks =
                Stream.<List<Integer>>generate(ArrayList::new).limit(COUNT).toList();
        List<Integer> free = new ArrayList<>();
        int firstRemoval = random.nextInt(600);
        int capacity = 0;
        for (int step = 0; step < 1_000; step++) {
            int bucket = random.nextInt(COUNT);
            List<Integer> stack = stacks.get(bucket);
            if (stack.isEmpty() || random.nextInt(5) < 3) {
                if (free.isEmpty()) {
                    free.add(capacity++);
                    buckets.grow(capacity);
                }
                stack.add(pop(free));
                buckets.push(bucket, stack.get(stack.size() - 1));
            } else if (step < firstRemoval || random.nextBoolean()) {
                free.add(buckets.pop(bucket));
                assertThat(free).endsWith(pop(stack));
            } else {
                int place = random.nextInt(stack.size());
                free.add(stack.set(place, stack.get(stack.size() - 1))); // The top fills the hole.
                pop(stack);
                buckets.remove(free.get(free.size() - 1));
            }
            assertThat(buckets.isEmpty(bucket)).isEqualTo(stack.isEmpty());
            assertThat(buckets.nextOccupied(bucket) == bucket).isEqualTo(!stack.isEmpty());
        }
        for (int bucket = 0; bucket < COUNT; bucket++) {
            assertThat(popInto(buckets, bucket, 1_024)).containsExactlyInAnyOrderElementsOf(stacks.get(bucket));
        }
        assertThat(buckets.nextOccupied(0)).isEqualTo(-1);
    }

    @Test
    void thePoolSufficesWhenEveryBucketHasAChunkWithOneId() {
        int count = 10;
        for (int perBucket : new int[] {1, 7, 9, 33, 65}) {
            int capacity = count * perBucket;
            Buckets buckets = new Buckets(count, capacity);
            for (int round = 0; round < 3; round++) {
                for (int id = 0; id < capacity; id++) {
                    buckets.push(id % count, id);
                }
                for (int id = capacity - 1; id >= 0; id--) {
                    assertThat(buckets.pop(id % count)).isEqualTo(id);
                }
            }
        }
    }

    @Test
    void aBatchTakesWholeChunksFromTheTopWhileAnotherWouldFit() {
        Buckets buckets = new Buckets(2, 100);
        IntStream.range(0, 100).forEach(id -> buckets.push(1, id));

        assertThat(popInto(buckets, 1, 64)).containsExactlyInAnyOrderElementsOf(range(64, 100));
        assertThat(buckets.nextOccupied(0)).isEqualTo(1);
        assertThat(popInto(buckets, 1, 64)).containsExactlyInAnyOrderElementsOf(range(0, 64));
        assertThat(popInto(buckets, 1, 64)).isEmpty();
    }

    @Test
    void fullerBucketsGetLargerChunks() {
        for (int[] sizes : new int[][] {{15, 8}, {255, 32}, {256, 64}, {1_024, 256}, {100_000, 256}}) {
            Buckets buckets = new Buckets(2, sizes[0]);
            IntStream.rangeClosed(0, sizes[1]).forEach(id -> buckets.push(0, id));
            assertThat(popInto(buckets, 0, sizes[1])).containsExactly(sizes[1]);
            assertThat(popInto(buckets, 0, sizes[1])).hasSize(sizes[1]);
        }
    }

    @Test
    void theFirstRemovalFindsIdsInEveryChunk() {
        Buckets buckets = new Buckets(2, 140);
        IntStream.range(0, 140).forEach(id -> buckets.push(id % 2, id));

        IntStream.range(2, 140).forEach(buckets::remove);

        assertThat(popInto(buckets, 0, 32)).containsExactly(0);
        assertThat(popInto(buckets, 1, 32)).containsExactly(1);
    }

    private static int pop(List<Integer> stack) {
        return stack.remove(stack.size() - 1);
    }

    private static List<Integer> popInto(Buckets buckets, int bucket, int room) {
        int[] batch = new int[room];
        return Arrays.stream(batch, 0, buckets.popInto(bucket, batch)).boxed().toList();
    }

    private static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
