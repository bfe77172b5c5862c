package dev.idlebench.harness.cli.options;

import dev.idlebench.harness.input.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
        if (directory == null || !Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new BadInputException(file + ": its directory is missing or not writable; name another file");
        }
    }

    public void write(Content content) throws IOException {
        if (file == null) {
            writeToStandardOutput(content);
            return;
        }
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid());
        boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        try (OutputStream plain = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
                OutputStream stream = zipped ? new GZIPOutputStream(plain, GZIP_BUFFER) : plain) {
            draft.toFile().deleteOnExit();
            content.writeTo(stream);
        }
        Files.move(draft, file);
    }

    /** Not through System.out, which hides a full disk. */
    private static void writeToStandardOutput(Content content) throws IOException {
        try {
            content.writeTo(new FileOutputStream(FileDescriptor.out));
        } catch (IOException e) {
            if (!"Broken pipe".equals(e.getMessage())) { // A reader such as head has seen enough.
                throw e;
            }
        }
    }
}
