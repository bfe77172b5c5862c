package dev.idlebench.harness.replay;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Carries a compiled trace to a child JVM on the same machine, at the speed of a memory copy. */
public final class CompiledTraceFile {
    /** The values moved at once. A single mapping could not hold a long trace. */
    private static final int BLOCK = 1 << 17;

    private static final int HEADER_FIELDS = 6;

    /** Moves a block of an array to or from the file. */
    private interface Mover {
        void move(int from, int count) throws IOException;
    }

    private CompiledTraceFile() {}

    /** Not through a mapping, which would turn a full disk into a crash. */
    public static void write(CompiledTrace trace, Path path) throws IOException {
        long[] header = {
            trace.events(), trace.timeouts.length, trace.idCount, trace.firstTimed, trace.typicalTimeout, trace.end
        };
        ByteBuffer block = ByteBuffer.allocate(BLOCK * Long.BYTES).order(ByteOrder.nativeOrder());
        try (OutputStream file = Files.newOutputStream(path)) {
            for (long[] values : List.of(header, trace.times, trace.timeouts)) {
                inBlocks(values.length, (from, count) -> {
                    block.asLongBuffer().put(values, from, count);
                    file.write(block.array(), 0, count * Long.BYTES);
                });
            }
            inBlocks(trace.steps.length, (from, count) -> {
                block.asIntBuffer().put(trace.steps, from, count);
                file.write(block.array(), 0, count * Integer.BYTES);
            });
        }
    }

    public static CompiledTrace read(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            long[] header = longs(file, HEADER_FIELDS);
            long[] times = longs(file, (int) header[0]);
            long[] timeouts = longs(file, (int) header[1]);
            int[] steps = new int[times.length];
            inBlocks(
                    steps.length,
                    (from, count) ->
                            next(file, count * Integer.BYTES).asIntBuffer().get(steps, from, count));
            return new CompiledTrace(times, steps, timeouts, (int) header[2], (int) header[3], header[4], header[5]);
        }
    }

    private static long[] longs(FileChannel file, int length) throws IOException {
        long[] values = new long[length];
        inBlocks(
                length,
                (from, count) -> next(file, count * Long.BYTES).asLongBuffer().get(values, from, count));
        return values;
    }

    private static ByteBuffer next(FileChannel file, int bytes) throws IOException {
        ByteBuffer mapped = file.map(MapMode.READ_ONLY, file.position(), bytes);
        file.position(file.position() + bytes);
        return mapped.order(ByteOrder.nativeOrder());
    }

    private static void inBlocks(int length, Mover mover) throws IOException {
        for (int from = 0; from < length; from += BLOCK) {
            mover.move(from, Math.min(BLOCK, length - from));
        }
    }
}
