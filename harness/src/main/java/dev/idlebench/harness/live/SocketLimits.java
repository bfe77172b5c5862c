package dev.idlebench.harness.live;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** How many descriptors a process may open, and from how many ports a client may connect. */
record SocketLimits(long descriptors, long ports) {
    /** For the JVM's own files, and for sockets that one end has closed and the other not yet. */
    private static final int SPARE = 100;

    private static final int SPARE_PERCENT = 2;

    static SocketLimits here() throws IOException {
        long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : -1;
        return new SocketLimits(descriptors < 0 ? Long.MAX_VALUE : descriptors, ephemeralPorts());
    }

    /** Refuses more connections at once than the client and the server can each hold. */
    void check(long connections) {
        long needed = connections + connections * SPARE_PERCENT / 100 + SPARE;
        String subject = "holding " + Messages.count(connections, "connection") + " takes ";
        if (needed > descriptors) {
            throw new BadInputException(subject + Messages.count(needed, "file descriptor") + " and the limit is "
                    + descriptors + "; raise it with 'ulimit -n " + needed
                    + "' (above the hard limit that takes root), or use fewer connections");
        }
        if (needed > ports) {
            throw new BadInputException(subject + Messages.count(needed, "local port") + " and there are " + ports
                    + "; use fewer connections, or for up to 63,000 widen the range with"
                    + " 'sysctl net.ipv4.ip_local_port_range=\"1024 65535\"'");
        }
    }

    private static long ephemeralPorts() throws IOException {
        Path range = Path.of("/proc/sys/net/ipv4/ip_local_port_range");
        if (!Files.isReadable(range)) {
            return Long.MAX_VALUE;
        }
        String[] ends = Files.readAllLines(range).get(0).split("\\s+", -1);
        return Long.parseLong(ends[1]) - Long.parseLong(ends[0]) + 1;
    }
}
