package dev.idlebench.harness.trace.read.fields;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.trace.read.shared.Addresses;
import dev.idlebench.harness.trace.read.shared.TraceBuilder;
import dev.idlebench.harness.trace.read.shared.TraceColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names each row's connection, and works out what a name stands for: a real connection, a client or a proxy. */
final class Clients {
    private static final int FEW_CLIENTS = 4;
    private static final int MANY_REQUESTS = 100;

    private final Fields fields;
    private final Pick connection;
    private final boolean areAddresses;
    private final @Nullable Proxies proxies;
    private ImportedTrace.Origin origin = ImportedTrace.Origin.OTHER;
    private long requests;

    Clients(Picks picks) {
        fields = picks.fields();
        connection = picks.connection();
        boolean arePeers = fields.isAmong(connection, KnownFields.ADDRESS);
        areAddresses = arePeers || fields.isAmong(connection, KnownFields.FORWARDED);
        proxies = arePeers && !fields.isNamed(TraceColumn.CONNECTION) ? new Proxies(fields) : null;
    }

    boolean areAddresses() {
        return areAddresses;
    }

    /** A log has lines that name no client. In a table of connections, a blank is a mistake. */
    boolean mayBeAbsent() {
        return areAddresses || !fields.isTable();
    }

    String name(Picks picks, Row row) {
        String first = picks.connection().part(row, 0);
        boolean isList = areAddresses || (!fields.isTable() && Addresses.isIp(Addresses.firstOf(first)));
        return picks.connection().startingWith(isList ? Addresses.firstOf(first) : first, row);
    }

    /** Takes each row that becomes an event. */
    void see(Picks picks, Row row) {
        if (requests++ == 0) {
            origin = origin(
                    Addresses.firstOf(picks.connection().part(row, 0)),
                    picks.connection().part(row, 1));
        }
        if (proxies != null) {
            proxies.see(picks, row, origin == ImportedTrace.Origin.CLIENT_LOG);
        }
    }

    private ImportedTrace.Origin origin(String first, String second) {
        if (fields.isTable() && !areAddresses) {
            return ImportedTrace.Origin.OTHER;
        }
        if (!fields.isNamed(TraceColumn.CONNECTION) && first.matches("(?i)keep-alive|close|upgrade")) {
            throw new BadInputException(Messages.quote(connection.name())
                    + " holds the HTTP header of that name; give --columns connection=FIELD, with the client's field");
        }
        boolean isAddress = areAddresses || Addresses.isIp(first);
        if (isAddress && !Addresses.hasPort(first) && !second.matches("\\d+")) {
            return ImportedTrace.Origin.CLIENT_LOG;
        }
        boolean isNginx = isAddress
                ? fields.pick("msec").isPresent()
                : fields.isAmong(connection, List.of("connection"))
                        && fields.known(KnownFields.NGINX).isPresent();
        return isNginx ? ImportedTrace.Origin.NGINX_LOG : ImportedTrace.Origin.OTHER;
    }

    void finish(TraceBuilder builder) {
        builder.setOrigin(origin);
        boolean byAddress = origin == ImportedTrace.Origin.CLIENT_LOG;
        if (byAddress) {
            builder.note("Each client address stands for one connection. Clients behind one proxy count as one, and"
                    + " a browser's several connections too.");
        }
        if (proxies != null) {
            proxies.finish(byAddress).ifPresent(builder::note);
            if (byAddress && requests >= MANY_REQUESTS && builder.connections() <= FEW_CLIENTS) {
                builder.note("All requests come from " + Messages.count(builder.connections(), "client")
                        + ". If that is a proxy or the server's own name, log the real client and name its field with"
                        + " --log-format or --columns.");
            }
        }
    }
}
