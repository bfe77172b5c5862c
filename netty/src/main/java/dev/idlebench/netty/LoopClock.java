package dev.idlebench.netty;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Ticker;
import java.util.function.LongSupplier;

/**
 * The clock that Netty's own handler would read on an executor, in nanoseconds that are never negative.
 *
 * @param live whether time passes by itself while input piles up, as it does not under a test's control
 */
record LoopClock(LongSupplier nanos, boolean live) {
    static final long NEVER = Long.MAX_VALUE;

    private static final long ORIGIN = System.nanoTime();
    private static final LongSupplier SYSTEM = () -> System.nanoTime() - ORIGIN;
    private static final boolean HAS_TICKERS = hasTickers();

    static LoopClock of(EventExecutor executor) {
        LongSupplier nanos = HAS_TICKERS ? Tickers.of(executor) : SYSTEM;
        boolean embedded = executor.getClass().getPackageName().equals(EmbeddedChannel.class.getPackageName());
        return new LoopClock(nanos, SYSTEM.equals(nanos) && !embedded);
    }

    static long after(long time, long delay) {
        long sum = time + delay;
        return sum < 0 ? NEVER : sum;
    }

    private static boolean hasTickers() {
        try {
            EventExecutor.class.getMethod("ticker");
            return true;
        } catch (NoSuchMethodException beforeNetty421) {
            return false;
        }
    }

    /** A class apart, so that no Netty without tickers has to link it. */
    private static final class Tickers {
        static LongSupplier of(EventExecutor executor) {
            Ticker ticker = executor.ticker();
            return ticker.equals(Ticker.systemTicker()) ? SYSTEM : ticker::nanoTime;
        }
    }
}
