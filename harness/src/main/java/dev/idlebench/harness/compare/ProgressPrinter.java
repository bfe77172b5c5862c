package dev.idlebench.harness.compare;

import dev.idlebench.harness.input.Messages;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;

/** Prints a line every few seconds with what a run is doing and about how long it will take. */
final class ProgressPrinter implements AutoCloseable {
    private static final long FIRST_MILLIS = 1_000;
    private static final long EVERY_MILLIS = 5_000;
    // A child JVM takes about a second, and one more for each so many events.
    private static final double EVENTS_A_SECOND = 4e6;

    private final PrintWriter err;
    private final Timer timer = new Timer("progress", true);
    private final long started = System.nanoTime();
    private double total;
    private double weightOfDrains;
    private double done;
    private String doing = "starting";
    private boolean toldOfWaiting;

    ProgressPrinter(ComparePlan plan, List<GroupPlan> groups, PrintWriter err) {
        this.err = err;
        total = groups.stream()
                .mapToDouble(group -> GroupRun.children(plan, group) * weight(group))
                .sum();
        TimerTask print = new TimerTask() {
            @Override
            public void run() {
                err.println(line((System.nanoTime() - started) / 1e9));
            }
        };
        timer.schedule(print, FIRST_MILLIS, EVERY_MILLIS);
    }

    synchronized void doing(String what) {
        doing = Messages.printable(what);
    }

    synchronized void childDone(GroupPlan group) {
        done += weight(group) + weightOfDrains;
    }

    /** Adds the drains of a group's replay, which are known only once its trace is made. */
    synchronized void expectDrains(int children, double drains) {
        weightOfDrains = drains / EVENTS_A_SECOND;
        total += children * weightOfDrains;
    }

    synchronized void waitingForTurn() {
        if (!toldOfWaiting) {
            toldOfWaiting = true;
            err.println("Another run is measuring on this machine; the two take turns.");
        }
    }

    synchronized String line(double elapsedSeconds) {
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

    private static double weight(GroupPlan group) {
        return 1 + (double) group.source().estimatedEvents() / EVENTS_A_SECOND;
    }
}
