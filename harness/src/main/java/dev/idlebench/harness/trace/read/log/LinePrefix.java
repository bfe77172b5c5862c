package dev.idlebench.harness.trace.read.log;

import java.util.function.IntPredicate;

/** What other programs put before the lines of a log. Several may each add their own. */
final class LinePrefix {
    private static final int LONGEST = 256;

    private LinePrefix() {}

    /** Tries each place at which the line itself could start, and returns whether one fits. */
    static boolean skip(String line, IntPredicate fitsFrom) {
        int afterName = line.startsWith("{") ? 0 : afterFileName(line);
        if ((afterName > 0 && fitsFrom.test(afterName)) || fitsFrom.test(0)) {
            return true;
        }
        for (int word = 0, at = 0; at < Math.min(line.length(), LONGEST); at++) {
            char next = line.charAt(at);
            if (next == ',' || next == ';' || next == '\t' || next == '"') {
                break; // The end of a table's cell.
            }
            if (next == ' ') {
                if (at > word && endsAPrefix(line, word, at) && fitsFrom.test(at + 1)) {
                    return true;
                }
                word = at + 1;
            }
        }
        return false;
    }

    /** The name of a log file and a colon, from grep. A virtual host has a port after its colon. */
    private static int afterFileName(String line) {
        int colon = line.indexOf(':');
        int space = line.indexOf(' ');
        return colon > 0
                        && colon < space
                        && line.lastIndexOf("log", colon) >= 0
                        && line.substring(0, space).matches("[^\\d,;\"{][^,;\"{]*")
                        && !line.substring(colon + 1, space).matches("\\d+")
                ? colon + 1
                : 0;
    }

    /** The last word from syslog, Docker Compose, kubectl or a Kubernetes node, or a time stamp. */
    private static boolean endsAPrefix(String line, int from, int to) {
        return ":|]".indexOf(line.charAt(to - 1)) >= 0
                || line.startsWith(" stdout F ", to - 9)
                || line.startsWith(" stderr F ", to - 9)
                || ValueShape.DATE.reach(line, from) == to;
    }
}
