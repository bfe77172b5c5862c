package dev.idlebench.harness.trace.read.pcap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.input.RunFailedException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Has tshark list a capture's TCP packets. The capture goes in through a pipe, so it may come from one, and tshark
 * ends by itself even if this process is killed.
 */
public record Tshark(String program) {
    public static final Tshark ON_PATH = new Tshark("tshark");

    /** Its exit codes for a file that it cannot read: 2 in older versions, and 3 or 14 in newer ones. */
    private static final Set<Integer> BAD_FILE = Set.of(2, 3, 14);

    // No name is looked up, no payload is dissected, and no segment is taken from the quote in an ICMP error.
    private static final String OPTIONS = "-n -r - -o tcp.desegment_tcp_streams:FALSE"
            + " -o tcp.analyze_sequence_numbers:TRUE -o tcp.calculate_timestamps:FALSE"
            + " -o tcp.track_bytes_in_flight:FALSE -d tcp.port==1-65535,data"
            + " --disable-protocol icmp --disable-protocol icmpv6 -Y tcp -T fields -E occurrence=l";

    /** Hands over a row of {@link Packet#FIELDS} for each packet. Returns what stopped it early, if anything did. */
    Optional<String> list(InputStream capture, Consumer<List<String>> rows) throws IOException {
        Process process = start();
        try (BufferedReader out = process.inputReader(UTF_8)) {
            CompletableFuture<Optional<String>> fed = inBackground(() -> feed(capture, process));
            CompletableFuture<String> complaint = inBackground(() -> complaint(process));
            out.lines().forEach(line -> rows.accept(List.of(line.split("\t", -1))));
            int exit = process.onExit().join().exitValue();
            return exit == 0 ? fed.join() : Optional.of(describe(exit, complaint.join()));
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private Process start() {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(List.of(OPTIONS.split(" ")));
        Packet.FIELDS.forEach(field -> command.addAll(List.of("-e", field)));
        try {
            return new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new RunFailedException(
                    "reading a packet capture needs tshark on the PATH; install it with"
                            + " 'sudo apt install tshark' or 'brew install wireshark'",
                    e);
        }
    }

    private static Optional<String> feed(InputStream capture, Process process) {
        try (OutputStream in = process.getOutputStream()) {
            capture.transferTo(in);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Messages.printable(String.valueOf(e.getMessage())));
        }
    }

    /** Its error, without the warning that it gives to root. */
    private static String complaint(Process process) {
        return process.errorReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("tshark: "))
                .reduce((first, later) -> first)
                .orElse("");
    }

    /** After an exit code that is not about the file, nothing says how much of it the rows cover. */
    private static String describe(int exit, String complaint) {
        String said = Messages.printable(complaint.replaceFirst("\\.$", ""));
        if (!BAD_FILE.contains(exit)) {
            throw new RunFailedException(
                    "tshark failed with exit code " + exit + (said.isEmpty() ? "" : " (" + said + ")")
                            + "; check that it runs, or split a large capture with editcap");
        }
        return said.replaceFirst("(The )?(file \"-\"|standard input)", "the file");
    }

    private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
            Thread thread = new Thread(task, "tshark");
            thread.setDaemon(true);
            thread.start();
        });
    }
}
