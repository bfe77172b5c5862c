package dev.idlebench.harness.cli;

import dev.idlebench.spi.Accuracy;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Strategy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Plugin strategies that misbehave. */
public abstract class Rogue implements Strategy {
    public static final class Hangs extends Rogue {
        @Override
        public Evictor create(Settings settings) {
            while (true) {
                LockSupport.park();
            }
        }
    }

    public static final class Exits extends Rogue {
        @Override
        public Evictor create(Settings settings) {
            Runtime.getRuntime().halt(7);
            return null;
        }
    }

    public static final class Throws extends Rogue {}

    public static final class Undeclared extends Rogue {
        @Override
        public Accuracy accuracy(Settings settings) {
            return null;
        }
    }

    /** Packs the strategies that are nested in {@code host}. */
    static Path writeJar(Class<?> host, Path file) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            for (Class<?> type : host.getNestMembers()) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream bytes = Rogue.class.getResourceAsStream("/" + name)) {
                    bytes.transferTo(jar);
                }
            }
            jar.putNextEntry(new JarEntry("META-INF/services/" + Strategy.class.getName()));
            for (Class<?> type : host.getClasses()) {
                jar.write((type.getName() + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }

    @Override
    public String name() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    @Override
    public String description() {
        return "Misbehaves";
    }

    @Override
    public Accuracy accuracy(Settings settings) {
        return Accuracy.EXACT;
    }

    @Override
    public Evictor create(Settings settings) {
        return Objects.requireNonNull(null, "<b>not yet</b>");
    }
}
