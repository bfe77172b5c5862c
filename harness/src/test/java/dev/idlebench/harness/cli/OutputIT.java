package dev.idlebench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.process.JvmArgs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a command whose output cannot be delivered. */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
final class OutputIT {
    private static final String EXAMPLE =
            Path.of("../examples/app.csv").toAbsolutePath().toString();

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(strings = {"--help", "list", "trace inspect FILE", "trace convert FILE", "timeouts FILE"})
    void aFullDiskIsAFailure(String arguments) throws Exception {
        Process run = command(arguments).redirectOutput(new File("/dev/full")).start();

        assertThat(run.waitFor()).isEqualTo(1);
        assertThat(Files.readAllLines(home.resolve("err")))
                .last()
                .asString()
                .contains("idlebench: the output cannot be written");
    }

    @ParameterizedTest
    @ValueSource(strings = {"list", "trace convert FILE"})
    void aReaderThatHasSeenEnoughIsNone(String arguments) throws Exception {
        Process run = command(arguments).start();
        run.getInputStream().close();

        assertThat(run.waitFor()).isZero();
    }

    private ProcessBuilder command(String arguments) {
        String jar = Path.of("target/idlebench.jar").toAbsolutePath().toString();
        String[] words = Stream.of(arguments.split(" "))
                .map(word -> word.replace("FILE", EXAMPLE))
                .toArray(String[]::new);
        ProcessBuilder builder = new ProcessBuilder(JvmArgs.javaCommand(List.of("-jar", jar), words));
        builder.environment().put("LC_ALL", "C");
        return builder.directory(home.toFile())
                .redirectError(home.resolve("err").toFile());
    }
}
