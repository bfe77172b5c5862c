package dev.idlebench.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idlebench.examples.Crowd.Client;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both servers, with clients that behave badly. */
final class ServersTest {
    private static final Duration NEVER = Duration.ofHours(1);
    private static final Duration SOON = Duration.ofSeconds(1);

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(classes = {SelectorServer.class, ThreadServer.class})
    @interface EachServer {}

    @EachServer
    void aClientThatHalfClosesGetsItsWholeEcho(Class<?> example) throws Exception {
        byte[] data = new byte[16 << 20]; // More than the kernel's buffers hold.
        new Random(1).nextBytes(data);
        try (ServerThread server = ServerThread.start(example, NEVER);
                Socket client = connect(server.address())) {
            FutureTask<Void> writing = new FutureTask<>(() -> {
                client.getOutputStream().write(data);
                client.shutdownOutput();
                return null;
            });
            new Thread(writing).start();
            Thread.sleep(300); // Lets the buffers fill, so that the server's writes fall short.

            assertThat(ByteBuffer.wrap(client.getInputStream().readAllBytes()).mismatch(ByteBuffer.wrap(data)))
                    .isEqualTo(-1);
            writing.get();
            Await.until("its timer is gone", () -> server.size() == 0);
        }
    }

    @EachServer
    void resetsHarmNobodyAndLeaveNoTimer(Class<?> example) throws Exception {
        try (ServerThread server = ServerThread.start(example, NEVER);
                Socket bystander = connect(server.address())) {
            comeAndGo(server.address());

            assertEchoes(bystander);
            Await.until("only the bystander is left", () -> server.size() == 1);
        }
    }

    @EachServer
    @EnabledOnOs(OS.LINUX)
    void resetsLeaveNoDescriptor(Class<?> example) throws Exception {
        try (ServerProcess server = ServerProcess.start(example, NEVER);
                Socket bystander = connect(server.address())) {
            assertEchoes(bystander);
            int before = server.descriptors();

            comeAndGo(server.address());

            Await.until("the descriptors are back", () -> server.descriptors() <= before);
            assertThat(server.complaints()).isEmpty();
        }
    }

    @EachServer
    void aClientThatNeverReadsHoldsUpNobody(Class<?> example) throws Exception {
        try (ServerThread server = ServerThread.start(example, NEVER);
                SocketChannel deaf = SocketChannel.open(server.address());
                Socket bystander = connect(server.address())) {
            deaf.configureBlocking(false);
            Await.until("the server takes no more", () -> {
                assertEchoes(bystander);
                Thread.sleep(50);
                return fill(deaf) == 0;
            });

            assertEchoes(bystander);
        }
    }

    @EachServer
    void aClientThatNeverReadsIsEvicted(Class<?> example) throws Exception {
        try (ServerThread server = ServerThread.start(example, SOON);
                SocketChannel deaf = SocketChannel.open(server.address())) {
            deaf.configureBlocking(false);

            assertThatThrownBy(() -> Await.until("a write fails", () -> fill(deaf) < 0))
                    .isInstanceOf(IOException.class);
            assertThat(server.size()).isZero();
        }
    }

    @EachServer
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "no ulimit")
    void outOfDescriptorsItPausesAndThenServesAgain(Class<?> example) throws Exception {
        long start = System.nanoTime();
        try (ServerProcess server = ServerProcess.startWithDescriptors(100, example, SOON);
                Crowd crowd = new Crowd(server.address())) {
            // They send nothing, so the JVM's first close of a socket comes when it has no descriptor to spare.
            server.freeze();
            List<Client> silent = crowd.connect(120);
            server.thaw();
            crowd.runUntil("all are evicted", () -> silent.stream().allMatch(Client::isClosed));
            Client next = crowd.connect();
            next.send('.');
            crowd.runUntil("the next is served", next::isAnswered);

            List<String> complaints = server.complaints();
            int pauses = (int) Duration.ofNanos(System.nanoTime() - start).dividedBy(Duration.ofMillis(50));
            assertThat(complaints).hasSizeBetween(1, pauses).allMatch(line -> line.startsWith("Cannot accept"));
        }
    }

    @EachServer
    @EnabledOnOs(OS.LINUX)
    void aBurstOfClientsNeedNotTryAgain(Class<?> example) throws Exception {
        int count = 400;
        String longestQueue =
                Files.readAllLines(Path.of("/proc/sys/net/core/somaxconn")).get(0);
        assumeTrue(Integer.parseInt(longestQueue) >= count, "the kernel caps the backlog");
        try (ServerProcess server = ServerProcess.start(example, NEVER);
                Crowd crowd = new Crowd(server.address())) {
            server.freeze(); // So a connect succeeds only if the backlog has room for the whole burst.
            List<Client> burst = crowd.connect(count);
            burst.forEach(client -> client.send('.'));
            server.thaw();

            crowd.runUntil("all are served", () -> burst.stream().allMatch(Client::isAnswered));
            assertThat(burst).noneMatch(Client::isClosed);
        }
    }

    @EachServer
    void anInterruptClosesEveryClient(Class<?> example) throws Exception {
        try (ServerThread server = ServerThread.start(example, NEVER);
                Socket client = connect(server.address())) {
            assertEchoes(client);

            server.stop();

            assertThat(client.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aHandlerThatThrowsClosesOnlyItsOwnClient() throws Exception {
        try (ServerThread server = ServerThread.startSelector(NEVER, ServersTest::refuseZero);
                Socket client = connect(server.address());
                Socket bystander = connect(server.address())) {
            client.getOutputStream().write(0);

            assertThat(client.getInputStream().read()).isEqualTo(-1);
            assertEchoes(bystander);
            assertThat(server.size()).isEqualTo(1);
        }
    }

    private static byte[] refuseZero(byte[] request) {
        if (request[0] == 0) {
            throw new IllegalArgumentException("as the test asked");
        }
        return request;
    }

    /** Clients that close or reset, with or without data. The last one's echo shows that all were accepted. */
    private static void comeAndGo(SocketAddress server) throws IOException {
        for (int i = 0; i < 100; i++) {
            try (Socket client = connect(server)) {
                client.setSoLinger(i % 2 == 0, 0);
                client.getOutputStream().write(new byte[i % 3 * 10_000]);
            }
        }
        try (Socket last = connect(server)) {
            assertEchoes(last);
        }
    }

    /** Writes what the kernel will take, up to a bound, and returns how much. */
    private static int fill(SocketChannel channel) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(65_536);
        int total = 0;
        for (int i = 0; i < 64; i++) {
            total += channel.write(block.clear());
        }
        return total;
    }

    private static Socket connect(SocketAddress server) throws IOException {
        Socket socket = new Socket();
        socket.setSoTimeout((int) Await.PATIENCE.toMillis());
        socket.connect(server);
        return socket;
    }

    private static void assertEchoes(Socket client) throws IOException {
        client.getOutputStream().write(42);
        assertThat(client.getInputStream().read()).isEqualTo(42);
    }
}
