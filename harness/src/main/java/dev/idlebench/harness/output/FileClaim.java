package dev.idlebench.harness.output;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a command may write in its output directory.
 *
 * @param owner the command; owners that share a directory leave each other's files alone
 * @param globs relative names; only the part after the last slash may hold a {@code *}
 */
public record FileClaim(String owner, List<String> globs) {

    public FileClaim without(String glob) {
        return new FileClaim(owner, globs.stream().filter(g -> !g.equals(glob)).toList());
    }

    boolean covers(String name) {
        return globs.stream()
                .anyMatch(glob ->
                        FileSystems.getDefault().getPathMatcher("glob:" + glob).matches(Path.of(name)));
    }

    /** The folders that hold the files: each empty, or ending in a slash. */
    List<String> folders() {
        return globs.stream()
                .map(glob -> glob.substring(0, glob.lastIndexOf('/') + 1))
                .distinct()
                .toList();
    }

    /** The names in a folder that are no patterns. */
    Stream<String> namesIn(String folder) {
        return globs.stream().filter(glob -> glob.matches(Pattern.quote(folder) + "[^/*]+"));
    }
}
