package dev.idlebench.harness.trace.read.pcap;

import dev.idlebench.harness.input.BadInputException;
import dev.idlebench.harness.input.Messages;
import java.math.BigDecimal;
import java.util.List;

/**
 * A TCP segment as tshark prints it.
 *
 * @param stream tshark's number for the connection, from 0
 */
record Packet(
        long time,
        int stream,
        String sourceAddress,
        int sourcePort,
        int targetPort,
        int payload,
        int flags,
        boolean keepAlive,
        boolean retransmission) {

    static final List<String> FIELDS = List.of(
            "frame.time_epoch",
            "tcp.stream",
            "ip.src",
            "ipv6.src",
            "tcp.srcport",
            "tcp.dstport",
            "tcp.len",
            "tcp.flags",
            "tcp.analysis.keep_alive",
            "tcp.analysis.retransmission");

    private static final int FIN = 0x01;
    private static final int SYN = 0x02;
    private static final int RST = 0x04;
    private static final int ACK = 0x10;

    /** Whether the row has all that {@link #parse} needs: a packet cut within its header has not. */
    static boolean isWhole(List<String> row) {
        return row.size() == FIELDS.size()
                && !row.subList(0, 2).contains("")
                && !row.subList(4, 8).contains("");
    }

    /** Versions of tshark print booleans differently, so the flags are read as a number and the rest by presence. */
    static Packet parse(List<String> row) {
        try {
            return new Packet(
                    new BigDecimal(row.get(0)).movePointRight(9).toBigInteger().longValueExact(),
                    Integer.parseInt(row.get(1)),
                    row.get(2) + row.get(3),
                    Integer.parseInt(row.get(4)),
                    Integer.parseInt(row.get(5)),
                    Integer.parseInt(row.get(6)),
                    Integer.decode(row.get(7)),
                    !row.get(8).isEmpty(),
                    !row.get(9).isEmpty());
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadInputException(
                    "tshark gave the packet " + Messages.quote(String.join(" ", row))
                            + ", which cannot be read; remove it with editcap",
                    e);
        }
    }

    boolean opens() {
        return (flags & SYN) != 0;
    }

    boolean accepts() {
        return opens() && (flags & ACK) != 0;
    }

    boolean closes() {
        return (flags & (FIN | RST)) != 0;
    }

    /** What a reset carries is a diagnosis that no application sees. */
    boolean hasPayload() {
        return payload > 0 && (flags & RST) == 0;
    }
}
