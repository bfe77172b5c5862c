package dev.idlebench.harness.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.process.Machine;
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
final class Fingerprint {
    // Two polynomials make 64 bits; nobody gains by forging one.
    private final CRC32 low = new CRC32();
    private final CRC32C high = new CRC32C();

    private Fingerprint() {}

    /** Covers the code that child JVMs load. */
    static String ofJars(ComparePlan plan) throws IOException {
        Fingerprint print = new Fingerprint();
        Stream<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of);
        for (Path jar : Stream.concat(classPath, plan.plugins().stream())
                .filter(Files::isRegularFile)
                .toList()) {
            print.add(Files.readAllBytes(jar));
        }
        return print.hex();
    }

    /** Covers the fingerprint of the jars, the options, the JVM and the machine. */
    static String ofRun(ComparePlan plan, String jars) {
        List<String> groups = plan.groups().stream().map(GroupPlan::identity).toList();
        List<Object> parts = List.of(
                jars, groups, plan.forks(), plan.seed(), plan.jvmArgs(), Machine.jvm(), Machine.cpu(), Machine.cores());
        return new Fingerprint().add(parts.toString().getBytes(UTF_8)).hex();
    }

    private Fingerprint add(byte[] bytes) {
        low.update(bytes);
        high.update(bytes);
        return this;
    }

    private String hex() {
        return HexFormat.of().toHexDigits(high.getValue() << Integer.SIZE | low.getValue());
    }
}
