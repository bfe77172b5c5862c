package dev.idlebench.harness.replay;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Carries a script to a child JVM on the same machine, at the speed of a memory copy. */
public final class CompiledTraceFile {
    private static final int BLOCK = 1 << 16;
    private static final int HEADER_FIELDS = 6;

    private final FileChannel channel;
    private final ByteBuffer buffer =
            ByteBuffer.allocateDirect(BLOCK * Long.BYTES).order(ByteOrder.nativeOrder());

    private CompiledTraceFile(FileChannel channel) {
        this.channel = channel;
    }

    public static void write(CompiledTrace compiled, Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, CREATE, TRUNCATE_EXISTING, WRITE)) {
            CompiledTraceFile file = new CompiledTraceFile(channel);
            file.put(new long[] {
                compiled.events(),
                compiled.timeouts.length,
                compiled.idCount,
                compiled.firstTimed,
                compiled.typicalTimeout,
                compiled.end
            });
            file.put(compiled.times);
            file.put(compiled.steps);
            file.put(compiled.timeouts);
        }
    }

    public static CompiledTrace read(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ)) {
            CompiledTraceFile file = new CompiledTraceFile(channel);
            long[] header = file.longs(HEADER_FIELDS);
            long[] times = file.longs((int) header[0]);
            int[] steps = file.ints((int) header[0]);
            long[] timeouts = file.longs((int) header[1]);
            return new CompiledTrace(times, steps, timeouts, (int) header[2], (int) header[3], header[4], header[5]);
        }
    }

    private void put(long[] values) throws IOException {
        for (int from = 0; from < values.length; from += BLOCK) {
            int count = Math.min(BLOCK, values.length - from);
            buffer.clear().asLongBuffer().put(values, from, count);
            flush(count * Long.BYTES);
        }
    }

    private void put(int[] values) throws IOException {
        for (int from = 0; from < values.length; from += BLOCK) {
            int count = Math.min(BLOCK, values.length - from);
            buffer.clear().asIntBuffer().put(values, from, count);
            flush(count * Integer.BYTES);
        }
    }

    private long[] longs(int length) throws IOException {
        long[] values = new long[length];
        for (int from = 0; from < length; from += BLOCK) {
            int count = Math.min(BLOCK, length - from);
            fill(count * Long.BYTES).asLongBuffer().get(values, from, count);
        }
        return values;
    }

    private int[] ints(int length) throws IOException {
        int[] values = new int[length];
        for (int from = 0; from < length; from += BLOCK) {
            int count = Math.min(BLOCK, length - from);
            fill(count * Integer.BYTES).asIntBuffer().get(values, from, count);
        }
        return values;
    }

    private void flush(int bytes) throws IOException {
        buffer.limit(bytes);
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
    }

    private ByteBuffer fill(int bytes) throws IOException {
        buffer.clear().limit(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException("the decoded trace was cut short");
            }
        }
        return buffer.flip();
    }
}
