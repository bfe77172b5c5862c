package dev.idlebench.harness.input;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** Commands that can be pasted into a POSIX shell. */
public final class ShellWords {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\\\\.|[^\\s'\\\\])++");

    private ShellWords() {}

    /** The command line that gives idlebench these arguments. */
    public static String command(List<String> arguments) {
        return arguments.stream().map(ShellWords::quote).collect(joining(" ", "./idlebench ", ""));
    }

    /** The arguments of a line that {@link #command} made. */
    public static List<String> arguments(String command) {
        return WORD.matcher(command)
                .results()
                .skip(1)
                .map(word -> word.group().replaceAll("'([^']*)'|\\\\(.)", "$1$2"))
                .toList();
    }

    private static String quote(String word) {
        return word.matches("[\\w%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
