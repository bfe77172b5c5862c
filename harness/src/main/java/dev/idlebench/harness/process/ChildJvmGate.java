package dev.idlebench.harness.process;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.output.ScratchDirectory;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * Lets child JVMs run one at a time on the whole machine, so that two runs do not spoil each other's
 * timings, and with no process or scratch file left behind however the run ends.
 */
public final class ChildJvmGate implements AutoCloseable {
    private static final long SIGNAL_DELAY_MILLIS = 300;

    private final ScratchDirectory scratch =
            new ScratchDirectory(Path.of(System.getProperty("java.io.tmpdir")), "idlebench-");
    private final Thread onShutdown = new Thread(this::stop);
    private final Runnable onWaiting;
    private final FileChannel turns;
    private volatile boolean stopping;

    public ChildJvmGate(Runnable onWaiting) throws IOException {
        this.onWaiting = onWaiting;
        String user = System.getProperty("user.name").replaceAll("\\W", "_");
        turns = FileChannel.open(scratch().resolveSibling("idlebench-" + user + ".lock"), CREATE, WRITE);
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    public Path scratch() {
        return scratch.path();
    }

    /** Waits for this run's turn, then runs work that starts a child JVM and waits for it. */
    public <T> T run(Callable<T> work, Duration patience)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        FileLock turn = awaitTurn();
        try {
            return ForeignCode.start(work).get(patience.toNanos(), NANOSECONDS);
        } catch (ExecutionException e) {
            // Ctrl-C reaches the child too, perhaps first. Its death must not be taken for the strategy's failure.
            Thread.sleep(SIGNAL_DELAY_MILLIS);
            if (stopping) {
                throw new InterruptedException();
            }
            throw e;
        } finally {
            killChildren();
            turn.release();
        }
    }

    @Override
    public void close() throws IOException {
        if (!stopping) {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        }
        stop();
        turns.close();
    }

    private FileLock awaitTurn() throws IOException, InterruptedException {
        if (stopping) {
            throw new InterruptedException();
        }
        FileLock free = turns.tryLock();
        if (free != null) {
            return free;
        }
        onWaiting.run();
        return turns.lock();
    }

    private void stop() {
        stopping = true;
        killChildren();
        scratch.close();
    }

    private static void killChildren() {
        List<ProcessHandle> children = ProcessHandle.current().children().toList();
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        children.forEach(child -> child.onExit().join());
    }
}
