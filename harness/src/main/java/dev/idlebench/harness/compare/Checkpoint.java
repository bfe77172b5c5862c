package dev.idlebench.harness.compare;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.core.JacksonException;
import dev.idlebench.harness.results.Profile;
import dev.idlebench.harness.results.ResultsFile;
import dev.idlebench.harness.results.compare.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The finished groups of an unfinished run, in a hidden file named for the run's fingerprint. */
final class Checkpoint {
    private static final String PREFIX = ".idlebench-resume-";

    // One name for every run, so that the next overwrites what a killed one left. The directory's lock keeps them
    // apart.
    private static final String DRAFT = ".idlebench-resume.draft";

    private final Path file;

    /** The groups so far, and how long they took. */
    record Saved(List<Group> groups, List<Profile> profiles, String started, long seconds) {}

    Checkpoint(Path directory, String fingerprint) {
        file = directory.resolve(PREFIX + fingerprint + ".json");
    }

    Optional<Saved> load() throws IOException {
        try {
            return Files.exists(file)
                    ? Optional.of(ResultsFile.JSON.readValue(file.toFile(), Saved.class))
                    : Optional.empty();
        } catch (JacksonException damaged) {
            return Optional.empty(); // Measuring again loses nothing but time.
        }
    }

    /** The checkpoints of other runs in the same directory. */
    List<Path> others() throws IOException {
        try (Stream<Path> siblings = Files.list(file.toAbsolutePath().getParent())) {
            return siblings.map(Path::getFileName)
                    .filter(name -> name.toString().startsWith(PREFIX) && !name.equals(file.getFileName()))
                    .map(file::resolveSibling)
                    .toList();
        }
    }

    void save(Saved saved) throws IOException {
        Path draft = file.resolveSibling(DRAFT);
        ResultsFile.JSON.writeValue(draft.toFile(), saved);
        Files.move(draft, file, ATOMIC_MOVE);
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }
}
