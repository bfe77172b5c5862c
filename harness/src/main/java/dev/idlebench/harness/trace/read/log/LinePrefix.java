package dev.idlebench.harness.trace.read.log;

/** What other programs put before the lines of a log. Each method returns where the line itself starts, or 0. */
final class LinePrefix {
    private static final int LONGEST = 256;

    private LinePrefix() {}

    /** The name of a log file and a colon, from grep. A virtual host has a port after its colon. */
    static int afterFileName(String line) {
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

    /** From syslog, Docker Compose or a Kubernetes node. It never holds what would end a table's cell. */
    static int afterCollector(String line) {
        for (int at = 1; at < Math.min(line.length(), LONGEST); at++) {
            char last = line.charAt(at - 1);
            if (last == ',' || last == ';' || last == '\t' || last == '"') {
                break;
            }
            if (line.charAt(at) == ' '
                    && (last == ':' || last == '|' || (last == 'F' && line.startsWith(" stdout F", at - 9)))) {
                return at + 1;
            }
        }
        return 0;
    }
}
