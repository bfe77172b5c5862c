package dev.idlebench.netty.bench;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.netty.StubChannel;
import dev.idlebench.netty.VirtualLoop;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;

/** Plays a script on the channels of one loop, which makes a pass each virtual millisecond, as a busy selector does. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Server {
    private static final long PASS_NANOS = 1_000_000;

    final VirtualLoop loop = VirtualLoop.live();
    private final Contender contender;
    private final Traffic traffic;
    private final long[] script;
    private final StubChannel[] channels;
    private final Application application;
    private int next;
    private long nextPass = PASS_NANOS;
    private long lapEnd;

    Server(Contender contender, Traffic traffic, long[] script, int channelCount) {
        this.contender = contender;
        this.traffic = traffic;
        this.script = script;
        this.application = new Application(traffic.writerSeconds > 0);
        this.channels = new StubChannel[channelCount];
        for (int slot = 0; slot < channelCount; slot++) {
            open(slot);
        }
        loop.wake();
    }

    /** Plays the next lap and returns the number of reads in it. */
    long playLap() {
        long readsBefore = application.reads;
        lapEnd += SECONDS.toNanos(traffic.lapSeconds);
        for (; next < script.length && Traffic.nanos(script[next]) < lapEnd; next++) {
            long step = script[next];
            advanceTo(Traffic.nanos(step));
            if (Traffic.kind(step) == Traffic.READ) {
                channels[Traffic.slot(step)].receive();
            } else {
                channels[Traffic.slot(step)].close();
                open(Traffic.slot(step));
            }
        }
        advanceTo(lapEnd);
        return application.reads - readsBefore;
    }

    /** Throws unless the handler reported about as many idle channels as the script has silenced. */
    void checkEvents() {
        long undecidedUntil = lapEnd + SECONDS.toNanos(traffic.timeoutSeconds) * 3 / 100;
        long least = 0;
        long most = 0;
        for (long step : script) {
            if (contender != Contender.PASS_THROUGH && Traffic.kind(step) == Traffic.REOPEN_IDLE) {
                least += Traffic.nanos(step) < lapEnd ? 1 : 0;
                most += Traffic.nanos(step) <= undecidedUntil ? 1 : 0;
            }
        }
        if (application.idleEvents < least || application.idleEvents > most) {
            throw new IllegalStateException(application.idleEvents + " idle events, not " + least + " to " + most);
        }
        if (application.answers && application.pings < least) {
            throw new IllegalStateException(application.pings + " pings for " + least + " silent channels");
        }
    }

    private void advanceTo(long time) {
        for (; nextPass <= time; nextPass += PASS_NANOS) {
            loop.setTime(nextPass);
            loop.wake();
        }
        loop.setTime(time);
    }

    private void open(int slot) {
        channels[slot] = StubChannel.on(loop, contender.newHandler(traffic), application);
    }

    @ChannelHandler.Sharable
    private static final class Application extends ChannelInboundHandlerAdapter {
        final boolean answers;
        long reads;
        long idleEvents;
        long pings;

        Application(boolean answers) {
            this.answers = answers;
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object message) {
            reads++;
            if (answers) {
                send(ctx);
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {}

        @Override
        public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
            if (((IdleStateEvent) event).state() == IdleState.WRITER_IDLE) {
                pings++;
                send(ctx);
            } else {
                idleEvents++;
            }
        }

        /** The write completes at once, as one does that fits in the socket's buffer. */
        private static void send(ChannelHandlerContext ctx) {
            ctx.writeAndFlush("pong");
            ctx.channel().unsafe().outboundBuffer().remove();
        }
    }
}
