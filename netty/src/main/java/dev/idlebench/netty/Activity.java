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
    private static final VarHandle LAST_READ = field("lastRead");
    private static final VarHandle LAST_WRITE = field("lastWrite");

    long lastRead;
    long lastWrite;
    boolean reading;
    boolean timesReads;

    /** Set while timing runs. The stamps are on its clock. */
    @Nullable
    LoopTimers loopTimers;

    /** Set while writes are timed. */
    @Nullable
    WriteListener writeListener;

    final void stampRead() {
        reading = false;
        LoopTimers timers = loopTimers;
        if (timesReads && timers != null) {
            LAST_READ.setOpaque(this, timers.now());
        }
    }

    final void stampWrite() {
        LoopTimers timers = loopTimers;
        if (timers != null) {
            LAST_WRITE.setOpaque(this, timers.now());
        }
    }

    private static VarHandle field(String name) {
        try {
            return MethodHandles.lookup().findVarHandle(Activity.class, name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Counts a completed write, on whichever thread its promise notifies. */
    final class WriteListener implements ChannelFutureListener {
        final @Nullable OutputProgress progress;

        WriteListener(boolean observeOutput) {
            progress = observeOutput ? new OutputProgress() : null;
        }

        @Override
        public void operationComplete(ChannelFuture write) {
            stampWrite();
        }
    }
}
