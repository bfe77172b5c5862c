package dev.idlebench.harness.trace.read.shared;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The bytes of a trace file, unzipped if need be. They are read in one pass, so a pipe will do. */
public final class TraceBytes implements Closeable {
    /** The most characters in a line of any text format. */
    public static final int LONGEST_LINE = 64 * 1_024;

    private static final int BUFFER = 1 << 16;

    private final long size;
    private final InputStream bytes;
    private long position;

    public TraceBytes(Path path) throws IOException {
        size = Files.size(path);
        InputStream raw = new BufferedInputStream(new Counter(new FileInputStream(path.toFile())), BUFFER);
        try {
            byte[] magic = peek(raw, 2);
            boolean zipped = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
            bytes = zipped ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER), BUFFER) : raw;
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    public InputStream bytes() {
        return bytes;
    }

    /** Returns up to this many of the next bytes, and leaves them to be read. */
    public byte[] peek(int count) throws IOException {
        return peek(bytes, count);
    }

    private static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] next = in.readNBytes(count);
        in.reset();
        return next;
    }

    /** Returns the share of the file that has been read, or NaN for a pipe. */
    public double share() {
        return size == 0 ? Double.NaN : Math.min(1, (double) position / size);
    }

    /** Counts lines with a digit, as every event has, many times faster than they could be parsed. */
    public boolean hasMoreRowsThan(long limit) throws IOException {
        byte[] buffer = new byte[BUFFER];
        long rows = 0;
        boolean digit = false;
        boolean quoted = false;
        for (int count; rows <= limit && (count = bytes.read(buffer)) >= 0; ) {
            for (int i = 0; i < count; i++) {
                byte next = buffer[i];
                digit |= next >= '0' && next <= '9';
                quoted ^= next == '"';
                if (next == '\n' && digit && !quoted) {
                    rows++;
                    digit = false;
                }
            }
        }
        return rows > limit;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private final class Counter extends FilterInputStream {
        Counter(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            position += Math.max(0, count);
            return count;
        }

        /** Never 0, which GZIPInputStream would take for the end when a pipe runs dry between two members. */
        @Override
        public int available() {
            return 1;
        }
    }
}
