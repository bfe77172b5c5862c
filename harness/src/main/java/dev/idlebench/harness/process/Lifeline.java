package dev.idlebench.harness.process;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicBoolean;

/** Ends a child JVM with its parent, even one that was killed outright: the child's standard input closes then. */
public final class Lifeline {
    private static final AtomicBoolean HELD = new AtomicBoolean();
    private static final Thread READER = new Thread(Lifeline::awaitParent, "lifeline");

    private Lifeline() {}

    public static void hold() {
        if (!HELD.getAndSet(true)) {
            READER.setDaemon(true);
            READER.start();
            // A JVM that ends waits 0.3 s for any thread that is still in a read.
            Runtime.getRuntime().addShutdownHook(new Thread(READER::interrupt));
        }
    }

    /** Ends this JVM at once, though a strategy may still be running. */
    public static void halt() {
        READER.interrupt();
        Runtime.getRuntime().halt(0);
    }

    private static void awaitParent() {
        try (FileChannel input = new FileInputStream(FileDescriptor.in).getChannel()) {
            while (input.read(ByteBuffer.allocate(1)) >= 0) {
                // The parent sends nothing.
            }
        } catch (ClosedByInterruptException endingAnyway) {
            return;
        } catch (IOException broken) {
            // The parent is just as gone.
        }
        Runtime.getRuntime().halt(1);
    }
}
