package dev.idlebench.harness.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.process.Machine;
import dev.idlebench.harness.trace.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Tells runs apart, so that one never resumes from another's groups. */
public final class Fingerprint {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    // Two polynomials make 64 bits; nobody gains by forging one.
    private final CRC32 low = new CRC32();
    private final CRC32C high = new CRC32C();

    private Fingerprint() {}

    /** Covers the jars, the options, the JVM and the machine. */
    static String of(ComparePlan plan) throws IOException {
        Fingerprint print = new Fingerprint();
        Stream<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of);
        for (Path jar : Stream.concat(classPath, plan.plugins().stream())
                .filter(Files::isRegularFile)
                .toList()) {
            print.add(Files.readAllBytes(jar));
        }
        List<String> groups = plan.groups().stream().map(GroupPlan::identity).toList();
        List<Object> options = List.of(
                groups, plan.forks(), plan.seed(), plan.jvmArgs(), Machine.jvm(), Machine.cpu(), Machine.cores());
        print.add(options.toString().getBytes(UTF_8));
        return HexFormat.of().toHexDigits(print.high.getValue() << Integer.SIZE | print.low.getValue());
    }

    public static long of(Trace trace) {
        long hash = trace.end();
        for (int event = 0; event < trace.size(); event++) {
            hash = mix(mix(hash, trace.time(event)), trace.timeout(event));
            hash = mix(
                    mix(hash, trace.connection(event)), trace.kind(event).name().hashCode());
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        return Long.rotateLeft(hash ^ value, 29) * MIX;
    }

    private void add(byte[] bytes) {
        low.update(bytes);
        high.update(bytes);
    }
}
