package dev.idlebench.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The flags of the child JVMs: G1 and a fixed, pre-touched heap, unless the user's own say otherwise. */
public record JvmArgs(List<String> users) {
    public static List<String> javaCommand(List<String> flags, String... rest) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of(rest));
        return command;
    }

    boolean setsHeap() {
        return anyMatches("-Xm[sx].*|-XX:(Initial|Max)HeapSize=.*");
    }

    public List<String> withHeap(long mib) {
        List<String> flags = new ArrayList<>();
        if (!anyMatches("-XX:\\+Use\\w+GC")) {
            flags.add("-XX:+UseG1GC");
        }
        if (!setsHeap()) {
            flags.addAll(List.of("-Xms" + mib + "m", "-Xmx" + mib + "m"));
        } else if (!anyMatches("-Xms.*|-XX:InitialHeapSize=.*")) {
            users.stream().filter(flag -> flag.startsWith("-Xmx")).forEach(flag -> flags.add(flag.replace("x", "s")));
        }
        flags.add("-XX:+AlwaysPreTouch");
        flags.addAll(users);
        return flags;
    }

    /** The same, with two thirds of the heap for young objects. */
    public List<String> withYoungHeap(long mib) {
        List<String> flags = new ArrayList<>(setsHeap() ? List.of() : List.of("-Xmn" + mib * 2 / 3 + "m"));
        flags.addAll(withHeap(mib));
        return flags;
    }

    /** Refuses flags that the JVM refuses, before they fail every strategy in turn. */
    public void check() throws IOException, InterruptedException {
        if (users.isEmpty()) {
            return;
        }
        Process trial = new ProcessBuilder(javaCommand(users, "-version"))
                .redirectErrorStream(true)
                .start();
        String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
        if (trial.waitFor() != 0) {
            throw new BadInputException("--jvm-args: java refuses " + Messages.quote(String.join(" ", users)) + ": "
                    + output.lines().limit(2).collect(joining("; ")));
        }
    }

    private boolean anyMatches(String pattern) {
        return users.stream().anyMatch(flag -> flag.matches(pattern));
    }
}
