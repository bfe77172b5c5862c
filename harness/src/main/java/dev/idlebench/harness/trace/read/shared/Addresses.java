package dev.idlebench.harness.trace.read.shared;

import java.util.HexFormat;

/** IP addresses as logs write them. It tells them from names, and leaves their validity alone. */
public final class Addresses {
    private Addresses() {}

    /** Whether this is an IPv4 or IPv6 address, with or without a port. */
    public static boolean isIp(String text) {
        return isIp(text, 0, text.length());
    }

    public static boolean isIp(String text, int from, int to) {
        int dots = 0;
        int colons = 0;
        boolean shortened = false;
        boolean hex = false;
        for (int at = from; at < to && text.charAt(at) != '%'; at++) { // An IPv6 zone follows the per cent sign.
            char next = text.charAt(at);
            if (next == '.') {
                dots++;
            } else if (next == ':') {
                colons++;
                shortened |= at > from && text.charAt(at - 1) == ':';
            } else if (next < '0' || next > '9') {
                if (!HexFormat.isHexDigit(next) && next != '[' && next != ']') {
                    return false;
                }
                hex = true;
            }
        }
        return shortened || colons >= 7 || (dots == 3 && colons <= 1 && !hex);
    }

    /** The client in a list of forwarded addresses. */
    public static String firstOf(String list) {
        int comma = list.indexOf(',');
        return comma < 0 ? list : list.substring(0, comma).strip();
    }

    public static boolean hasPort(String address) {
        int colon = address.lastIndexOf(':');
        return colon > 0
                && colon + 1 < address.length()
                && (address.indexOf(':') == colon
                        || address.charAt(colon - 1) == ']'
                        || address.lastIndexOf('.', colon) > 0);
    }

    public static String withoutPort(String address) {
        String host = hasPort(address) ? address.substring(0, address.lastIndexOf(':')) : address;
        return host.replace("[", "").replace("]", "").replace("::ffff:", "");
    }
}
