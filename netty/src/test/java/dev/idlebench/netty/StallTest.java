package dev.idlebench.netty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A real loop stands still for longer than the timeout, while more clients send than two selects return. Their timers
 * start and their data is sent within the stall, so nothing here depends on how fast the machine is.
 */
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class StallTest {
    private static final int CLIENTS = 2_500, SILENT = 10;
    private static final long TIMEOUT_MILLIS = 100;

    private final List<ChannelPipeline> pipelines = new ArrayList<>();
    private final List<Socket> clients = new ArrayList<>();
    private final Judge judge = new Judge();

    private static void addShared(ChannelPipeline pipeline) {
        pipeline.addFirst(shared());
    }

    private static ChannelHandler shared() {
        return new SharedIdleStateHandler(TIMEOUT_MILLIS, 0, 0, MILLISECONDS);
    }

    @ParameterizedTest
    @EnumSource
    void aFrozenLoopClosesTheSilentAlone(Transport transport) throws Exception {
        assertThat(closedAfterAFreeze(transport, CLIENTS, StallTest::addShared)).isEqualTo(SILENT);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void nettysHandlerClosesHealthyChannelsThere() throws Exception {
        Consumer<ChannelPipeline> netty =
                pipeline -> pipeline.addFirst(new IdleStateHandler(TIMEOUT_MILLIS, 0, 0, MILLISECONDS));
        assertThat(closedAfterAFreeze(Transport.NIO, CLIENTS, netty)).isGreaterThan(SILENT);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void channelsWithoutATimerMayBeAheadInTheQueue() throws Exception {
        assertThat(closedAfterAFreeze(Transport.NIO, 100, StallTest::addShared)).isEqualTo(SILENT);
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("deprecation") // Netty 4.2 discourages executor groups, but allows them.
    void aHandlerOnAnotherExecutorWaitsForTheFrozenLoop(Transport transport) throws Exception {
        EventExecutor own = new DefaultEventExecutor();
        try {
            assertThat(closedAfterAFreeze(transport, CLIENTS, pipeline -> pipeline.addFirst(own, shared())))
                    .isEqualTo(SILENT);
        } finally {
            own.shutdownGracefully(0, 0, SECONDS);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBlockingIdleHandlerClosesTheSilentAlone(Transport transport) throws Exception {
        try (LoopbackServer server = serve(transport)) {
            server.connect();
            pipelines.get(CLIENTS).addFirst(new SharedIdleStateHandler(1, 0, 0, MILLISECONDS) {
                @Override
                protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) throws Exception {
                    ctx.close();
                    stall(CLIENTS, StallTest::addShared);
                }
            });
            assertThat(closed(server)).isEqualTo(SILENT);
        }
    }

    private int closedAfterAFreeze(Transport transport, int timed, Consumer<ChannelPipeline> addTimer)
            throws Exception {
        try (LoopbackServer server = serve(transport)) {
            Callable<Void> freeze = () -> {
                stall(timed, addTimer);
                return null;
            };
            server.loop.submit(freeze).sync();
            return closed(server);
        }
    }

    private LoopbackServer serve(Transport transport) throws IOException, InterruptedException {
        LoopbackServer server = new LoopbackServer(transport, pipeline -> pipelines.add(pipeline.addLast(judge)));
        for (int i = 0; i < CLIENTS; i++) {
            clients.add(server.connect());
        }
        return server;
    }

    /** The channels whose timers are due first are the last to be ready, and the very first stay silent. */
    private void stall(int timed, Consumer<ChannelPipeline> addTimer) throws IOException, InterruptedException {
        pipelines.subList(0, timed).forEach(addTimer);
        for (int i = CLIENTS - 1; i >= SILENT; i--) {
            clients.get(i).getOutputStream().write(1);
        }
        Thread.sleep(2 * TIMEOUT_MILLIS);
    }

    private int closed(LoopbackServer server) throws Exception {
        judge.undecided.await();
        return server.loop.submit(() -> judge.closed).get();
    }

    /** Decides each channel by what comes first, a read or an idle event, and then takes its timer away. */
    @ChannelHandler.Sharable
    private static final class Judge extends ChannelInboundHandlerAdapter {
        final CountDownLatch undecided = new CountDownLatch(CLIENTS);
        private final Set<ChannelPipeline> decided = new HashSet<>();
        int closed;

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            ReferenceCountUtil.release(message);
            decide(ctx.pipeline());
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            if (decide(ctx.pipeline())) {
                closed++;
                ctx.close();
            }
        }

        private boolean decide(ChannelPipeline pipeline) {
            if (!decided.add(pipeline)) {
                return false;
            }
            if (pipeline.first() != this) {
                pipeline.removeFirst();
            }
            undecided.countDown();
            return true;
        }
    }
}
