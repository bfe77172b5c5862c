package dev.idlebench.harness.trace.read.fields;

import java.util.stream.Stream;

/** Knows the probes that say what they are. {@link PrivatePeers} finds the others by their beat. */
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

    private HealthChecks() {}

    static boolean isAgent(String agent) {
        for (String probe : PROBES) {
            if (agent.startsWith(probe)) {
                return true;
            }
        }
        return false;
    }
}
