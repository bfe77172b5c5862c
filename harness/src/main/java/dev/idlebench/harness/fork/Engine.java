package dev.idlebench.harness.fork;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.process.ChildJvmGate;
import dev.idlebench.harness.process.JvmArgs;
import dev.idlebench.harness.results.Contender;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.rounds.Rounds;
import dev.idlebench.rounds.Rounds.Turn;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Runs the child JVMs of a race, all with the same flags. What a child measures is up to the {@link Entrant}. */
public record Engine(RunSetup setup, ChildJvmGate gate, List<String> flags) {
    /** One strategy's part in a race. It keeps what its forks find. */
    public interface Entrant {
        /** What the progress line calls it. */
        String label();

        /** About how long one of its forks takes. */
        double seconds();

        void fork(int round) throws IOException, InterruptedException;

        /** Runs each of its sound cells once more, under the profilers. */
        List<Profile> profile() throws IOException, InterruptedException;
    }

    /** Forks run in shuffled rounds. Profiles come after them all, so that they disturb no figure. */
    public List<Profile> race(List<? extends Entrant> entrants) throws IOException, InterruptedException {
        for (Turn<? extends Entrant> turn : Rounds.shuffled(entrants, setup.forks(), new Random(setup.seed()))) {
            Entrant entrant = turn.entrant();
            String fork = "fork " + turn.round() + "/" + setup.forks();
            gate.progress().doing("timing " + entrant.label() + ", " + fork, entrant.seconds());
            entrant.fork(turn.round());
        }
        List<Profile> profiles = new ArrayList<>();
        if (setup.profilers().any()) {
            for (Entrant entrant : entrants) {
                profiles.addAll(entrant.profile());
            }
        }
        setup.jars().checkUnchanged();
        return profiles;
    }

    /** One fork each, so many at a time, of entrants that need no quiet machine and use {@link #runBeside}. */
    public void countSideBySide(List<? extends Entrant> entrants, int atOnce) throws IOException, InterruptedException {
        ExecutorService lanes = Executors.newFixedThreadPool(atOnce);
        Queue<Entrant> running = new ConcurrentLinkedQueue<>();
        List<Callable<Entrant>> forks = entrants.stream()
                .<Callable<Entrant>>map(entrant -> () -> {
                    running.add(entrant);
                    showOldest(running);
                    entrant.fork(1);
                    running.remove(entrant);
                    gate.progress().did(entrant.seconds());
                    showOldest(running);
                    return entrant;
                })
                .toList();
        try {
            for (Future<Entrant> fork : gate.run(() -> lanes.invokeAll(forks), Duration.ofDays(1))) {
                fork.get();
            }
        } catch (ExecutionException e) {
            ExceptionUtils.rethrow(e.getCause());
        } catch (ForeignCode.Failure e) {
            throw new RunFailedException("the counting " + e.reason(), e);
        } finally {
            lanes.shutdownNow();
        }
        setup.jars().checkUnchanged();
    }

    private void showOldest(Queue<Entrant> running) {
        Entrant oldest = running.peek();
        if (oldest != null) {
            gate.progress().doing("counting " + oldest.label(), 0);
        }
    }

    public Mailbox mailbox() {
        return new Mailbox(gate.scratch());
    }

    /** Runs a child JVM whose one argument is the mailbox, and returns its answer. It must stop a slow strategy itself. */
    public <T> T runMain(Class<?> main, List<String> moreFlags, Class<T> answer)
            throws IOException, InterruptedException, ForeignCode.Failure {
        return gate.run(() -> runChild(main, moreFlags, mailbox(), answer), Duration.ofDays(1));
    }

    /** The same within {@link #countSideBySide}, with a mailbox of its own. A child that dies is a foul. */
    public <T> T runBeside(Class<?> main, List<String> moreFlags, Serializable job, Class<T> answer)
            throws IOException, InterruptedException {
        Mailbox own = new Mailbox(Files.createTempDirectory(gate.scratch(), "mailbox"));
        own.post(job);
        try {
            return runChild(main, moreFlags, own, answer);
        } catch (ForeignCode.Foul e) {
            gate.checkNotInterrupted();
            throw e;
        }
    }

    private <T> T runChild(Class<?> main, List<String> moreFlags, Mailbox mailbox, Class<T> answer)
            throws IOException, InterruptedException {
        List<String> all =
                Stream.concat(gate.confined(flags).stream(), moreFlags.stream()).toList();
        int exitCode = JvmArgs.child(all, main, List.of(mailbox.directory().toString()))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        if (exitCode != 0) {
            throw new ForeignCode.Foul("ended its JVM with exit code " + exitCode);
        }
        return mailbox.answer(answer);
    }

    /** Runs one fork of a benchmark, and returns what {@code outcome} makes of it. */
    public <T> T runJmh(ChainedOptionsBuilder options, Duration patience, IOFunction<RunResult, T> outcome)
            throws IOException, InterruptedException, ForeignCode.Failure {
        options.jvmArgs(gate.confined(flags).toArray(String[]::new));
        return gate.run(() -> outcome.apply(Jmh.run(options)), patience);
    }

    /** The control has no faults of its own, so every strategy would be blamed for this one. */
    public static void checkNotControl(Contender failed, String reason) {
        if (failed.role() == Contender.Role.CONTROL) {
            throw new RunFailedException("nothing can be measured, since even the control " + reason
                    + "; check the machine's free memory, and any --jvm-args");
        }
    }
}
