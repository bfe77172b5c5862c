package dev.idlebench.testkit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idlebench.testkit.support.Blame;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.ParameterResolutionContext;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.ResolveParameterHook;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/**
 * Seeds each property, skips the cases that do not apply and gives the others their strategy. A hang or an exception
 * becomes a failure that names the strategy's own line.
 */
final class ContractHook implements AroundPropertyHook, AroundTryHook, ResolveParameterHook, SkipExecutionHook {
    /** A thread that hangs cannot be stopped, so each test class may leave at most one behind. */
    private static final Set<Class<?>> HUNG = ConcurrentHashMap.newKeySet();

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        if (context.attributes().seed().isEmpty()) {
            long seed = Long.getLong("idlebench.seed", 1);
            context.attributes()
                    .setSeed(Long.toString(
                            31 * seed + context.targetMethod().getName().hashCode()));
        }
        return property.execute();
    }

    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
        if (!(context.optionalElement().orElseThrow() instanceof Method method)) {
            return SkipResult.doNotSkip();
        }
        Class<?> testClass = context.optionalContainerClass().orElseThrow();
        if (HUNG.contains(testClass)) {
            return SkipResult.skip("the strategy hung in an earlier case");
        }
        if (!isInherited(method)) {
            return SkipResult.doNotSkip();
        }
        return testedBy(context.newInstance(testClass))
                .reasonToSkip(method)
                .map(SkipResult::skip)
                .orElseGet(SkipResult::doNotSkip);
    }

    @Override
    public Optional<ParameterSupplier> resolve(ParameterResolutionContext parameter, LifecycleContext context) {
        return parameter.typeUsage().isOfType(TestedStrategy.class)
                ? Optional.of(aTry -> testedBy(aTry.orElseThrow().testInstance()))
                : Optional.empty();
    }

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor aTry, List<Object> parameters)
            throws Throwable {
        if (!isInherited(context.targetMethod())) {
            return aTry.execute(parameters); // A subclass's own property may need jqwik's thread-local state.
        }
        if (HUNG.contains(context.containerClass())) {
            return TryExecutionResult.satisfied(); // Only shrinking gets here, and this ends it.
        }
        EvictorContract test = (EvictorContract) context.testInstance();
        Duration patience = test.patience();
        FutureTask<TryExecutionResult> task = new FutureTask<>(() -> aTry.execute(parameters));
        Thread thread = new Thread(task, "evictor-contract");
        thread.setDaemon(true);
        thread.start();
        try {
            TryExecutionResult result = task.get(patience.toMillis(), MILLISECONDS);
            return result.throwable()
                    .filter(thrown -> result.isFalsified())
                    .map(thrown -> TryExecutionResult.falsified(Blame.explain(thrown, test.strategy())))
                    .orElse(result);
        } catch (ExecutionException e) {
            throw e.getCause() == null ? e : e.getCause();
        } catch (TimeoutException e) {
            HUNG.add(context.containerClass());
            AssertionError hang = new AssertionError("the strategy hangs: no answer after " + patience.toMillis()
                    + " ms" + Blame.place(thread.getStackTrace(), test.strategy()));
            task.cancel(true);
            return TryExecutionResult.falsified(hang);
        }
    }

    private static TestedStrategy testedBy(Object testInstance) {
        EvictorContract test = (EvictorContract) testInstance;
        return new TestedStrategy(
                test.strategy(),
                test.excuses(),
                test.touchesLazily(),
                test.isFairUnderOverload(),
                test.allocatesNothing());
    }

    private static boolean isInherited(Method method) {
        return method.getDeclaringClass().isAssignableFrom(EvictorContract.class);
    }
}
