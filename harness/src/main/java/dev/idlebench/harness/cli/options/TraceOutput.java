package dev.idlebench.harness.cli.options;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.RunFailedException;
import dev.idlebench.harness.output.ScratchDirectory;
import dev.idlebench.harness.output.StandardOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command writes a trace: standard output, or a new file that appears only once it is whole. */
public final class TraceOutput {
    private static final int GZIP_BUFFER = 1 << 16;

    public interface Content {
        void writeTo(OutputStream stream) throws IOException;
    }

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "A file that does not exist yet; gzipped if it ends in .gz. Default: stdout.")
    private @Nullable Path file;

    /** Refuses, before the work, a file that could not be written after it. */
    public void check() {
        if (file == null) {
            return;
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(file + ": exists already; remove it or name another file");
        }
        Path directory = file.toAbsolutePath().getParent();
        String problem = file + ": its directory is missing or not writable; name another file";
        if (directory == null || !Files.isDirectory(directory)) {
            throw new BadInputException(problem);
        }
        if (!Files.isWritable(directory)) {
            throw new RunFailedException(problem);
        }
    }

    public void write(Content content) throws IOException {
        if (file == null) {
            writeToStandardOutput(content);
            return;
        }
        boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        try (ScratchDirectory scratch =
                new ScratchDirectory(file.toAbsolutePath().resolveSibling("."), ".idlebench-draft-")) {
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
            Path draft = scratch.path().resolve("trace");
            try (OutputStream plain = Files.newOutputStream(draft);
                    OutputStream stream = zipped ? new GZIPOutputStream(plain, GZIP_BUFFER) : plain) {
                content.writeTo(stream);
            }
            Files.move(draft, file);
        }
    }

    /** Not through System.out, which would go on to the end after a failure. */
    private static void writeToStandardOutput(Content content) {
        StandardOutput stdout = new StandardOutput();
        try {
            content.writeTo(stdout);
        } catch (IOException e) {
            stdout.check();
        }
    }
}
