package dev.idlebench.harness.compare.child;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** A private directory through which a job goes to a child JVM and its answer comes back. */
public record Mailbox(Path directory) {
    private static final String JOB = "job";
    private static final String ANSWER = "answer";

    public void post(Job job) throws IOException {
        Files.deleteIfExists(directory.resolve(ANSWER));
        write(JOB, job);
    }

    /** The answer to the last job, unless the child died before it gave one. */
    public <T> Optional<T> answer(Class<T> type) throws IOException {
        return Files.exists(directory.resolve(ANSWER)) ? Optional.of(read(ANSWER, type)) : Optional.empty();
    }

    Job job() throws IOException {
        return read(JOB, Job.class);
    }

    void reply(Serializable answer) throws IOException {
        write(ANSWER, answer);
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
