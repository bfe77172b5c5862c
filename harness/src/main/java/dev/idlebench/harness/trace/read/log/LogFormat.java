package dev.idlebench.harness.trace.read.log;

import dev.idlebench.harness.trace.ImportedTrace;
import dev.idlebench.harness.trace.read.time.Decimals;
import dev.idlebench.harness.trace.read.time.NumericTimes;
import dev.idlebench.harness.trace.read.time.PatternTimes;
import dev.idlebench.harness.trace.read.time.Times;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The forms of access log. Each finds the groups {@code time} and {@code connection} at the start of a line. */
public enum LogFormat {
    /**
     * Common Log Format and all that extend it. Apache's virtual host or grep's file name may come first, and proxies
     * after the client.
     */
    COMMON(
            ImportedTrace.Origin.CLIENT_LOG,
            "(?:\\S+:\\d+ +(?=\\S+ +- +[^\\s\\[])|(?!\\d)(?>[^\\s:,;\"]*?log)[^\\s:,;\"]*+:)?"
                    + "(?<connection>[^\\s,;\"]++)(?:, [^\\s,]++){0,20}+"
                    + " ++(?:- ++[^\\[]{1,256}?|\\S++ \\S++) ++"
                    + "\\[(?<time>\\d\\d/\\w{3}/\\d{4}:\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{3})? [-+]\\d{4})]",
            "Read as an access log, in which each client address stands for one connection and each request is a"
                    + " message. Clients behind one proxy count as one, and a browser's several connections too.") {
        @Override
        Times times() {
            return new PatternTimes("dd/MMM/yyyy:HH:mm:ss[.SSS] Z");
        }
    },

    /** nginx's {@code '$msec $pid-$connection'}, in which the process is optional. */
    NGINX(
            ImportedTrace.Origin.NGINX_LOG,
            "(?<time>\\d{10}\\.\\d{3}) +(?<connection>\\d+(?:-\\d+)?)$",
            "Read as an nginx log of $msec and $connection, in which each request is a message.") {
        @Override
        Times times() {
            return NumericTimes.in(TimeUnit.SECONDS, new Decimals(' '));
        }
    };

    private final Pattern line;
    final ImportedTrace.Origin origin;
    final String note;

    LogFormat(ImportedTrace.Origin origin, String line, String note) {
        this.origin = origin;
        this.line = Pattern.compile(line);
        this.note = note;
    }

    Matcher matcher() {
        return line.matcher("");
    }

    abstract Times times();
}
