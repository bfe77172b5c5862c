package dev.idlebench.harness.trace.read.log;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.trace.read.shared.TraceBytes;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** A cursor over lines of text, which knows its line and holds lines to the length limit. */
final class LineReader {
    private final Reader reader;
    private final char[] buffer = new char[2 * TraceBytes.LONGEST_LINE];
    private int start;
    private int end;
    private long number;
    private boolean afterReturn;

    LineReader(Reader reader) {
        this.reader = reader;
    }

    /** Returns the next line without its surrounding blanks or byte order mark, or null at the end. */
    @Nullable
    String next() throws IOException {
        number++;
        if (afterReturn && has(0) && buffer[start] == '\n') {
            start++;
        }
        int length = 0;
        while (has(length) && length <= TraceBytes.LONGEST_LINE) {
            length = lineEnd(start + length) - start;
            if (start + length < end) {
                break;
            }
        }
        if (length > TraceBytes.LONGEST_LINE) {
            throw new BadInputException("the line is over 64 KiB long; shorten or remove it");
        }
        if (start == end) {
            return null;
        }
        String line = new String(buffer, start, length);
        afterReturn = start + length < end && buffer[start + length] == '\r';
        start = Math.min(end, start + length + 1);
        return tidy(line);
    }

    static String tidy(String line) {
        return (line.startsWith("\uFEFF") ? line.substring(1) : line).trim();
    }

    /** The next line break in the buffer, or the buffer's end. */
    private int lineEnd(int from) {
        for (int at = from; at < end; at++) {
            if (buffer[at] <= '\r' && (buffer[at] == '\n' || buffer[at] == '\r')) {
                return at;
            }
        }
        return end;
    }

    long number() {
        return number;
    }

    /** Whether the text goes on this far into the line, reading more if need be. */
    private boolean has(int offset) throws IOException {
        if (start + offset == end) {
            System.arraycopy(buffer, start, buffer, 0, offset);
            start = 0;
            end = offset + Math.max(0, reader.read(buffer, offset, buffer.length - offset));
        }
        return start + offset < end;
    }
}
