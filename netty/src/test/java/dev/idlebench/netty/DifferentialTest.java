package dev.idlebench.netty;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.timeout.IdleState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/**
 * Gives Netty's handler and ours the same history, and demands of each channel the same events at the same nanoseconds,
 * with and without {@code observeOutput}, and whatever the application does within an event.
 */
class DifferentialTest {
    private static final int CHANNELS = 3;

    /** After its action the clock either jumps, or runs with the loop waking on time. */
    record Step(int channel, Twin.Action action, long nanos, boolean jump) {}

    record History(long start, List<Twin.Setup> setups, List<Step> steps) {}

    @Property(tries = 2000, seed = "1")
    void agreesUnderATestsClockEvenOnTiesAndJumps(@ForAll("testHistories") History history) {
        assertThat(play(history, new VirtualLoop(), Twin::shared))
                .isEqualTo(play(history, new VirtualLoop(), Twin::netty));
    }

    /** On a real clock Netty leaves ties to chance. Ours are for {@link OrderTest}. */
    @Property(tries = 1000, seed = "1")
    void agreesOnALiveLoopThatWakesOnTime(@ForAll("liveHistories") History history) {
        assertThat(play(history, VirtualLoop.live(), Twin::shared))
                .isEqualTo(play(history, new VirtualLoop(), Twin::netty));
    }

    private static List<List<String>> play(
            History history, VirtualLoop loop, BiFunction<VirtualLoop, Twin.Setup, Twin> handler) {
        loop.setTime(history.start());
        List<Twin> twins = history.setups().stream()
                .map(setup -> handler.apply(loop, setup))
                .toList();
        for (Step step : history.steps()) {
            twins.get(step.channel()).perform(step.action());
            if (step.jump()) {
                loop.setTime(loop.now() + step.nanos());
                loop.pass();
            } else {
                loop.sleep(step.nanos());
            }
        }
        return twins.stream().map(twin -> twin.timeline).toList();
    }

    @Provide
    Arbitrary<History> testHistories() {
        return histories(Arbitraries.of(true, false), Arbitraries.of(List.of(List.of(0, 0, 0), List.of(1, 0, -1))), 0);
    }

    /** The nudges and the drift keep a channel's deadlines from meeting. */
    @Provide
    Arbitrary<History> liveHistories() {
        return histories(Arbitraries.just(false), Arbitraries.shuffle(1, 211, 44_531), 100_003);
    }

    private static Arbitrary<History> histories(Arbitrary<Boolean> jumps, Arbitrary<List<Integer>> nudges, int drift) {
        return Arbitraries.of(2_000_003L, 17_000_001L, 1_000_000_007L, 3_600_000_000_011L)
                .flatMap(unit -> Combinators.combine(
                                Arbitraries.longs().between(0, 1L << 60),
                                setups(unit, nudges).list().ofSize(CHANNELS),
                                steps(unit + drift, jumps))
                        .as(History::new));
    }

    private static Arbitrary<Twin.Setup> setups(long unit, Arbitrary<List<Integer>> nudges) {
        Arbitrary<Long> timeouts = Arbitraries.longs().between(-1, 5).map(units -> units * unit);
        Arbitrary<List<Twin.Action>> reactions = Arbitraries.oneOf(List.of(
                Arbitraries.just(List.of(Twin.Action.WRITE, Twin.Action.FINISH_WRITE)),
                Arbitraries.of(Twin.Action.class).list().ofMaxSize(2)));
        Arbitrary<Map<IdleState, List<Twin.Action>>> application =
                Arbitraries.maps(Arbitraries.of(IdleState.class), reactions).ofMaxSize(3);
        return Combinators.combine(Arbitraries.of(true, false), timeouts, timeouts, timeouts, nudges, application)
                .as((observe, reader, writer, all, nudge, reaction) -> new Twin.Setup(
                        observe,
                        nudged(reader, nudge.get(0)),
                        nudged(writer, nudge.get(1)),
                        nudged(all, nudge.get(2)),
                        reaction));
    }

    private static long nudged(long timeout, int nanos) {
        return timeout > 0 ? timeout + nanos : timeout;
    }

    private static Arbitrary<List<Step>> steps(long unit, Arbitrary<Boolean> jumps) {
        List<Twin.Action> weighted = new ArrayList<>();
        for (Twin.Action action : Twin.Action.values()) {
            int weight = switch (action) {
                case REMOVE, CLOSE -> 1;
                case ADD, REGISTER, WRITE, WRITE_A_BYTE -> 16;
                default -> 5;
            };
            IntStream.range(0, weight).forEach(i -> weighted.add(action));
        }
        return Combinators.combine(
                        Arbitraries.integers().between(0, CHANNELS - 1),
                        Arbitraries.of(weighted),
                        Arbitraries.of(0, 0, 1, 1, 1, 2, 7).map(units -> units * unit),
                        jumps)
                .as(Step::new)
                .list()
                .ofMaxSize(200)
                .withSizeDistribution(RandomDistribution.uniform());
    }
}
