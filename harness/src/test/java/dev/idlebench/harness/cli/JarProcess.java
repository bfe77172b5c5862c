package dev.idlebench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The jar at work in {@code home} under a descriptor limit, with all that it prints in one file. */
record JarProcess(Process process, Path output) implements AutoCloseable {
    private static final String JAR =
            Path.of("target/idlebench.jar").toAbsolutePath().toString();

    static JarProcess start(Path home, int descriptors, String arguments) throws IOException {
        return start(home, descriptors, List.of("-jar", JAR), arguments);
    }

    /** Runs a class of the tests on the jar's code. */
    static JarProcess start(Path home, int descriptors, Class<?> main, String arguments) throws Exception {
        String classPath = JAR
                + File.pathSeparator
                + Path.of(
                        main.getProtectionDomain().getCodeSource().getLocation().toURI());
        return start(home, descriptors, List.of("-cp", classPath, main.getName()), arguments);
    }

    private static JarProcess start(Path home, int descriptors, List<String> program, String arguments)
            throws IOException {
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "ulimit -n " + descriptors + " && exec \"$@\"", "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Djava.io.tmpdir=" + home);
        command.addAll(program);
        command.addAll(List.of(arguments.split(" ")));
        Path output = Files.createTempFile(home, "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        return new JarProcess(
                builder.redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start(),
                output);
    }

    String printed() throws IOException {
        return Files.readString(output);
    }

    /** Waits until the output holds the pattern. */
    Matcher await(String pattern) throws IOException, InterruptedException {
        while (true) {
            boolean alive = process.isAlive();
            Matcher matcher = Pattern.compile(pattern).matcher(printed());
            if (matcher.find()) {
                return matcher;
            }
            assertThat(alive).as("running, having printed: %s", printed()).isTrue();
            Thread.sleep(20);
        }
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
