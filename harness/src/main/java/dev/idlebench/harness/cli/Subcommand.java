package dev.idlebench.harness.cli;

import dev.idlebench.harness.input.ShellWords;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** What every command has: its two streams, and what was typed. It fails by throwing. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    /** Results go to {@code out}, and all else to {@code err}. */
    abstract void run(PrintWriter out, PrintWriter err) throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        run(spec.commandLine().getOut(), spec.commandLine().getErr());
        return ExitCode.OK;
    }

    final boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    /** The values of each option that was given. A flag has none. */
    final Map<String, List<String>> typedOptions() {
        Map<String, List<String>> typed = new LinkedHashMap<>();
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            typed.put(option.longestName(), option.arity().max() == 0 ? List.of() : option.originalStringValues());
        }
        return typed;
    }

    /** The command as it was typed, fit to paste into a shell. */
    final String asTyped() {
        return ShellWords.command(spec.root().commandLine().getParseResult().originalArgs());
    }
}
