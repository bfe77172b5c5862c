package dev.idlebench.harness.fork;

import dev.idlebench.harness.process.JvmArgs;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/** A private directory through which a job goes to a child JVM and its answer comes back. */
public record Mailbox(Path directory) {
    private static final String JOB = "job";
    private static final String ANSWER = "answer";

    public void post(Serializable job) throws IOException {
        Files.deleteIfExists(directory.resolve(ANSWER));
        write(JOB, job);
    }

    /** The answer to the last job, unless the child died before it gave one. */
    public <T> Optional<T> answer(Class<T> type) throws IOException {
        return Files.exists(directory.resolve(ANSWER)) ? Optional.of(read(ANSWER, type)) : Optional.empty();
    }

    public <T> T job(Class<T> type) throws IOException {
        return read(JOB, type);
    }

    public void reply(Serializable answer) throws IOException {
        write(ANSWER, answer);
    }

    /** Runs a child JVM whose one argument is this mailbox, and returns its exit code. */
    public int deliver(List<String> flags, Class<?> main) throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        return new ProcessBuilder(JvmArgs.javaCommand(flags, "-cp", classPath, main.getName(), directory.toString()))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    private void write(String name, Serializable value) throws IOException {
        Path draft = directory.resolve(name + ".draft");
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(draft))) {
            out.writeObject(value);
        }
        Files.move(draft, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private <T> T read(String name, Class<T> type) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(directory.resolve(name)))) {
            return type.cast(in.readObject());
        } catch (ClassNotFoundException e) {
            throw new IOException("the jar changed during the run", e);
        }
    }
}
