package dev.idlebench.harness.fork;

import dev.idlebench.harness.input.Messages;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;

/** Prints a line every few seconds with what a run is doing and about how long it will take. */
public final class ProgressPrinter implements AutoCloseable {
    private static final long FIRST_MILLIS = 1_000;
    private static final long EVERY_MILLIS = 5_000;

    private final PrintWriter err;
    private final Timer timer = new Timer("progress", true);
    private final long started = System.nanoTime();
    private double total;
    private double done;
    private String doing = "starting";
    private boolean toldOfWaiting;

    /** Work is counted in rough seconds, which the run's own pace then corrects. */
    public ProgressPrinter(double work, PrintWriter err) {
        this.err = err;
        total = work;
        TimerTask print = new TimerTask() {
            @Override
            public void run() {
                err.println(line((System.nanoTime() - started) / 1e9));
            }
        };
        timer.schedule(print, FIRST_MILLIS, EVERY_MILLIS);
    }

    public synchronized void doing(String what) {
        doing = Messages.printable(what);
    }

    public synchronized void did(double work) {
        done += work;
    }

    public synchronized void expectMore(double work) {
        total += work;
    }

    public synchronized void waitingForTurn() {
        if (!toldOfWaiting) {
            toldOfWaiting = true;
            err.println("Another run is measuring on this machine; the two take turns.");
        }
    }

    private synchronized String line(double elapsedSeconds) {
        // The first guess counts as half a minute of evidence, so that one quick or slow child does not swing it.
        double secondsAWeight = (elapsedSeconds + 30) / (done + 30);
        long left = Math.round(Math.max(0, total - done) * secondsAWeight);
        return String.format(
                Locale.ROOT, "[%3.0f%%, about %d:%02d left] %s", 100 * done / total, left / 60, left % 60, doing);
    }

    @Override
    public void close() {
        timer.cancel();
    }
}
