package dev.idlebench.harness.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.idlebench.harness.input.RunFailedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps other processes out of a directory. The system frees it if the holder is killed. */
record DirectoryLock(Path file, FileChannel channel) {
    static DirectoryLock acquire(Path dir) throws IOException {
        Path file = dir.resolve(".idlebench.lock");
        FileChannel channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
        if (!tryLock(channel)) {
            channel.close();
            throw new RunFailedException(
                    dir + ": another idlebench is writing here; wait for it to end, or use another directory");
        }
        return new DirectoryLock(file, channel);
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null && channel.size() == 0;
        } catch (OverlappingFileLockException heldByThisJvm) {
            return false;
        }
    }

    void release() throws IOException {
        try (channel) {
            Files.deleteIfExists(file);
            // Whoever opened the file before it was deleted could still lock it: a byte tells them that it is void.
            channel.write(ByteBuffer.allocate(1));
        }
    }
}
