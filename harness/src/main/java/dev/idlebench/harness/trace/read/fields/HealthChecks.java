package dev.idlebench.harness.trace.read.fields;

import java.util.Set;
import java.util.stream.Stream;

/** Tells the probes of load balancers and orchestrators from the requests of clients. */
final class HealthChecks {
    /** How their user agents begin. IIS writes a plus for a space. */
    private static final String[] PROBES = Stream.of(
                    "ELB-HealthChecker",
                    "Amazon-Route53-Health-Check",
                    "Amazon Route 53 Health Check",
                    "GoogleHC",
                    "kube-probe",
                    "Envoy/HC",
                    "Consul Health Check",
                    "Load Balancer Agent",
                    "Edge Health Probe",
                    "Azure Traffic Manager Endpoint Monitor",
                    "Mozilla/5.0 (compatible; Cloudflare-Traffic-Manager")
            .flatMap(agent -> Stream.of(agent, agent.replace(' ', '+')))
            .distinct()
            .toArray(String[]::new);

    /** An app may ping a health page as its heartbeat, so the path counts only from these, or from no agent. */
    private static final String[] TOOLS = {"curl/", "Wget", "Go-http-client/"};

    private static final Set<String> PATHS =
            Set.of("/health", "/healthz", "/healthcheck", "/health-check", "/livez", "/readyz");

    /** What HAProxy sends unless it is told otherwise. */
    private static final String HAPROXY = "OPTIONS / HTTP/1.0";

    private HealthChecks() {}

    static boolean isOne(Picks picks, Row row) {
        String agent = picks.agent().of(row);
        if (!Row.isBlank(agent) && !startsWithAny(agent, TOOLS)) {
            return startsWithAny(agent, PROBES);
        }
        String request = picks.request().of(row);
        int path = request.indexOf(' ') + 1;
        int end = request.indexOf(' ', path);
        return request.equals(HAPROXY) || PATHS.contains(request.substring(path, end < 0 ? request.length() : end));
    }

    private static boolean startsWithAny(String text, String[] starts) {
        for (String start : starts) {
            if (text.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
