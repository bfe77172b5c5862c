package dev.idlebench.netty;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * When a channel last read and wrote: all that a read or a write touches. It is the handler's topmost class because
 * the JVM puts that one's fields next to the object's header, which the pipeline has just loaded.
 */
abstract class Activity extends ChannelDuplexHandler {
    // Any thread may stamp. An opaque store is whole and gets seen, without the fence of a volatile one.
    private static final VarHandle LAST_READ = field(Activity.class, "lastRead");
    private static final VarHandle LAST_WRITE = field(Writes.class, "lastWrite");

    long lastRead;
    boolean reading;
    boolean timesReads;
    boolean timesWrites;

    /** Set while timing runs. The stamps are on its clock. */
    @Nullable
    LoopTimers loopTimers;

    /** Set once writes have been timed. */
    @Nullable
    Writes writes;

    final void completeRead() {
        LoopTimers timers = loopTimers;
        if (timers != null) {
            timers.countRead(lastRead);
        }
        if (reading) {
            stampRead();
        }
    }

    final void stampRead() {
        reading = false;
        LoopTimers timers = loopTimers;
        if (timesReads && timers != null) {
            LAST_READ.setOpaque(this, timers.now());
        }
    }

    final void stampWrite() {
        Writes timed = writes;
        if (timed != null) {
            timed.stamp();
        }
    }

    private static VarHandle field(Class<?> owner, String name) {
        try {
            return MethodHandles.lookup().findVarHandle(owner, name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /**
     * What only the writer-idle and all-idle timers need, so that a channel without them does not pay for it. It counts
     * a completed write on whichever thread its promise notifies.
     */
    final class Writes implements ChannelFutureListener {
        final @Nullable OutputProgress progress;
        long lastWrite;
        long writerCheck = LoopClock.NEVER;
        long allCheck = LoopClock.NEVER;

        Writes(boolean observeOutput) {
            progress = observeOutput ? new OutputProgress() : null;
        }

        @Override
        public void operationComplete(ChannelFuture write) {
            stamp();
        }

        private void stamp() {
            LoopTimers timers = loopTimers;
            if (timers != null) {
                LAST_WRITE.setOpaque(this, timers.now());
            }
        }
    }
}
