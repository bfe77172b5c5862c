package dev.idlebench.harness.cli;

import static dev.idlebench.harness.serve.echo.RunningServer.echoes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idlebench.harness.serve.echo.EchoServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own can show: limits, pauses and signals. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
final class ServeIT {
    private static final int DESCRIPTORS = 48;

    private final List<Socket> clients = new ArrayList<>();

    @TempDir
    Path home;

    @AfterEach
    void hangUp() throws IOException {
        for (Socket client : clients) {
            client.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"selector", "socket-timeout"})
    void runningOutOfDescriptorsDoesNotCrashIt(String timing) throws Exception {
        try (JarProcess server = serve("--timeout 1h --timing " + timing)) {
            for (int i = 0; i < DESCRIPTORS + 10; i++) {
                connect(server);
            }
            server.await("cannot accept");

            assertThat(echoes(clients.get(0))).isTrue();

            hangUp();
            Socket late = connect(server);
            assertThat(echoes(late)).isTrue();

            server.signal("TERM"); // Handled like Ctrl-C, which a build in the background would ignore.
            assertThat(server.process().waitFor()).isEqualTo(143);
            assertThat(late.getInputStream().read()).isEqualTo(-1);
            assertThat(server.printed()).doesNotContain("Exception").hasLineCount(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECTOR", "SOCKET_TIMEOUT"})
    void aServerWithoutDescriptorsRestsBetweenItsTries(String timing) throws Exception {
        try (JarProcess server = JarProcess.start(home, DESCRIPTORS, CountingServer.class, timing)) {
            for (int i = 0; i < DESCRIPTORS + 10; i++) {
                connect(server);
            }
            Matcher counted = server.await("(\\d+) wake-ups in (\\d+) ns\n");

            // A stall can only lower the first figure and raise the second.
            assertThat(Long.parseLong(counted.group(1))).isLessThanOrEqualTo(10 * CountingServer.TRIES);
            assertThat(Long.parseLong(counted.group(2)))
                    .isGreaterThan(CountingServer.TRIES * EchoServer.ACCEPT_REST_NANOS / 2);
        }
    }

    @Test
    void aStrategyThatThrowsIsAFailure() throws Exception {
        Rogue.writeJar(Rogue.class, home.resolve("rogue.jar"));
        try (JarProcess server = serve("--plugin rogue.jar --strategy throws")) {
            assertThat(server.process().waitFor()).isEqualTo(1);
            assertThat(server.printed()).contains("not yet").hasLineCount(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"selector", "socket-timeout"})
    void dataSentWhileTheProcessIsStoppedSavesItsConnection(String timing) throws Exception {
        try (JarProcess server = serve("--timeout 1s --tick 50ms --timing " + timing)) {
            Socket silent = connect(server);
            Socket talkative = connect(server);
            assertThat(echoes(talkative)).isTrue();
            server.signal("STOP");
            talkative.getOutputStream().write('?');
            Thread.sleep(1200);
            server.signal("CONT");

            assertThat(talkative.getInputStream().read()).isEqualTo('?');
            assertThat(echoes(talkative)).isTrue();
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
            String idle = server.await("evicted 127.0.0.1:" + silent.getLocalPort() + " after (\\S+) s idle")
                    .group(1);
            assertThat(Double.parseDouble(idle)).isGreaterThanOrEqualTo(1);
        }
    }

    @Test
    void showsTheRingAtEachTick() throws Exception {
        try (JarProcess server = serve("--show-buckets --timeout 4s --tick 250ms")) {
            Socket client = connect(server);
            String name = "127.0.0.1:" + client.getLocalPort();
            server.await(name + " \\(1 ref\\)");
            assertThat(echoes(client)).isTrue();
            server.await(name + " \\(2 refs\\)");
            assertThat(server.printed()).containsPattern("tick \\d+, 1 tracked. A ring of 16 buckets");
        }
    }

    private JarProcess serve(String options) throws IOException {
        return JarProcess.start(home, DESCRIPTORS, "serve --port 0 " + options);
    }

    private Socket connect(JarProcess server) throws Exception {
        int port =
                Integer.parseInt(server.await("listening on 127.0.0.1:(\\d+)\n").group(1));
        Socket client = new Socket(InetAddress.getLoopbackAddress(), port);
        client.setSoTimeout(30_000);
        clients.add(client);
        return client;
    }
}
