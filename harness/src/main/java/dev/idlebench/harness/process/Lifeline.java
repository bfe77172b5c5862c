package dev.idlebench.harness.process;

import java.io.IOException;
import java.io.OutputStream;

/** Ends a child JVM with its parent, even one that was killed outright: the child's standard input closes then. */
public final class Lifeline {
    private Lifeline() {}

    public static void hold() {
        Thread thread = new Thread(Lifeline::awaitParent, "lifeline");
        thread.setDaemon(true);
        thread.start();
    }

    private static void awaitParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // The parent is just as gone.
        }
        Runtime.getRuntime().halt(1);
    }
}
