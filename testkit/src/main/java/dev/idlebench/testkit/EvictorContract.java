package dev.idlebench.testkit;

import dev.idlebench.spi.Strategy;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * The rules of {@link dev.idlebench.spi.Evictor} as tests. One subclass inherits them all:
 *
 * <pre>
 * final class MyWheelTest extends EvictorContract {
 *     &#64;Override
 *     protected Strategy strategy() {
 *         return new MyWheelStrategy();
 *     }
 * }
 * </pre>
 *
 * <p>Random call sequences are checked against a {@link Model}, within the strategy's declared accuracy, and shrunk when
 * they fail. Named cases cover sleeping, memory, overload, the promises of {@link dev.idlebench.spi.Kind#TUNED}, and
 * faults that other timers shipped.
 *
 * <p>Every run draws the same sequences, also for properties that the subclass adds. The system property
 * {@code idlebench.seed}, a number, picks others.
 */
@AddLifecycleHook(value = ContractHook.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public abstract class EvictorContract extends KnownFaults {
    /** For subclasses, which need a constructor without parameters. */
    protected EvictorContract() {}

    @Override
    protected abstract Strategy strategy();
}
