package dev.idlebench.harness.trace.read.log;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A family of log lines, as patterns in the syntax of nginx's {@code log_format}.
 *
 * @param starts a request is a line that begins with one of these; the first that fits is taken
 * @param rest the {@link TrailingWords} that have names, for as far as a line has them; null if nothing may follow
 */
record LogLayout(
        String description, List<String> starts, @Nullable String rest) {
    private static final String AWS = "$time_iso8601 $elb $remote_addr:$remote_port $upstream_addr"
            + " $request_processing_time $target_processing_time $response_processing_time $status";
    private static final String ENVOY_START = "[$time_iso8601] \"$request\" $status $response_flags";
    private static final String ENVOY_END = " $bytes_received $bytes_sent $duration $upstream_service_time"
            + " \"$http_x_forwarded_for\" \"$http_user_agent\" \"$request_id\" \"$host\" \"$upstream_addr\"";

    static final List<LogLayout> KNOWN = List.of(
            new LogLayout(
                    "an access log",
                    List.of(
                            "$remote_addr $remote_ident $remote_user [$time_local]",
                            "$http_x_forwarded_for $remote_addr $remote_ident $remote_user [$time_local]",
                            "$http_x_forwarded_for $remote_addr $remote_user [$time_local]",
                            "$host $remote_addr $remote_ident $remote_user [$time_local]",
                            "$host $remote_addr $remote_user [$time_local]"),
                    " \"$request\" $status $body_bytes_sent \"$http_referer\" \"$http_user_agent\""
                            + " \"$http_x_forwarded_for\""),
            new LogLayout("an nginx log of connections", List.of("$msec $pid-$connection", "$msec $connection"), null),
            new LogLayout("an nginx log of addresses and ports", List.of("$msec $remote_addr:$remote_port"), null),
            new LogLayout(
                    "an AWS load balancer's log",
                    List.of("$type " + AWS, AWS),
                    " $upstream_status $bytes_received $bytes_sent \"$request\" \"$http_user_agent\""),
            new LogLayout(
                    "an HAProxy log",
                    List.of("$remote_addr:$remote_port [$time_local] $frontend $backend/$server $timers $status"),
                    " $bytes_sent \"$request\""),
            new LogLayout(
                    "an Istio log",
                    List.of(ENVOY_START + " $response_details $termination_details \"$failure_reason\"" + ENVOY_END
                            + " $upstream_cluster $upstream_local_addr $server_addr $remote_addr:$remote_port"),
                    ""),
            new LogLayout("an Envoy log", List.of(ENVOY_START + ENVOY_END), ""));

    private static final Pattern QUOTED = Pattern.compile("'((?:[^'\\\\]|\\\\.)*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\"");

    /** Takes the start of a line's pattern, or the whole directive as it stands in nginx.conf. */
    static LogLayout typed(String text) {
        String pattern = text.strip();
        if (pattern.startsWith("log_format") || pattern.matches("(?s)'.*';?")) {
            pattern = QUOTED.matcher(pattern)
                    .results()
                    .map(piece -> piece.group(piece.start(1) >= 0 ? 1 : 2))
                    .collect(joining());
        }
        String unescaped = pattern.replace("\\t", "\t").replaceAll("\\\\([\"'\\\\])", "$1");
        return new LogLayout("the log that --log-format describes", List.of(unescaped.strip()), "");
    }
}
