package dev.idlebench.harness.trace.read.fields;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.read.shared.Addresses;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Watches for a log in which the peer's address is a proxy's, and another field has the client's. It looks at a window
 * of rows now and then, which costs little and refuses a large file early.
 */
final class Proxies {
    private static final int WINDOW = 1 << 12;
    private static final int PERIOD = 1 << 16;
    /** The other address may be the server's own, but a server has few. */
    private static final int MOST_OF_A_SERVER = 4;

    private final Fields fields;
    private final Set<String> peers = new HashSet<>();
    private final Set<String> others = new HashSet<>();
    private long rows;
    private int seen;
    private int forwarded;
    private String peer = "";
    private String other = "";
    private String otherField = "";
    private boolean found;

    Proxies(Fields fields) {
        this.fields = fields;
    }

    void see(Picks picks, Row row, boolean byAddress) {
        if (rows++ % PERIOD >= WINDOW) {
            return;
        }
        String claimed = Addresses.firstOf(picks.forwarded().of(row));
        String address = Addresses.firstOf(picks.connection().part(row, 0));
        if (Addresses.isIp(claimed) && !Addresses.withoutPort(claimed).equals(Addresses.withoutPort(address))) {
            forwarded++;
            peer = address;
            other = claimed;
            otherField = picks.forwarded().name();
            peers.add(Addresses.withoutPort(address));
            others.add(Addresses.withoutPort(claimed));
        }
        if (++seen == WINDOW) {
            judge(byAddress);
        }
    }

    /** A proxy's real connections are the ones that the server holds, so they get only a note. */
    Optional<String> finish(boolean byAddress) {
        judge(byAddress);
        return found
                ? Optional.of("These are a proxy's connections. For the clients behind it, give "
                        + fields.option(TraceColumn.CONNECTION, otherField) + ".")
                : Optional.empty();
    }

    private void judge(boolean byAddress) {
        found |= 10 * forwarded > seen
                && (others.size() > Math.min(peers.size(), MOST_OF_A_SERVER)
                        || peers.stream().noneMatch(Addresses::isIp));
        if (found && byAddress) {
            throw new BadInputException("requests name two clients, as behind a proxy; give "
                    + fields.option(TraceColumn.CONNECTION, otherField) + " for the likes of " + Messages.quote(other)
                    + ", or "
                    + fields.option(
                            TraceColumn.CONNECTION,
                            fields.pick(TraceColumn.CONNECTION).name())
                    + " for the likes of " + Messages.quote(peer));
        }
        seen = 0;
        forwarded = 0;
        peers.clear();
        others.clear();
    }
}
