package dev.idlebench.netty.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idlebench.netty.StubChannel;
import dev.idlebench.netty.VirtualLoop;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;

/** Plays a script on the channels of one loop, which makes a pass each virtual millisecond, as a busy selector does. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Server {
    private static final long PASS_NANOS = 1_000_000;
    private static final long MOST_LATENESS = MILLISECONDS.toNanos(12); // A rest and the passes on either side.

    /** As on Netty's epoll loop, a read goes from a map by descriptor through a registration and a handle. */
    private record Registration(StubChannel.Handle handle) {}

    final VirtualLoop loop = VirtualLoop.live();
    private final Contender contender;
    private final Traffic traffic;
    private final long[] script;
    private final IntObjectMap<Registration> registrations = new IntObjectHashMap<>();
    private final Application application;
    private int next;
    private long nextPass = PASS_NANOS;
    private long lapEnd;

    Server(Contender contender, Traffic traffic, long[] script) {
        this.contender = contender;
        this.traffic = traffic;
        this.script = script;
        this.application = new Application(traffic.writerSeconds > 0);
    }

    void accept(int channels) {
        for (int i = 0; i < channels; i++) {
            open(registrations.size());
        }
        loop.wake();
    }

    StubChannel channel(int slot) {
        return registrations.get(slot).handle().channel();
    }

    /** Plays the next lap and returns the number of reads in it. */
    long playLap() {
        long readsBefore = application.reads;
        lapEnd += SECONDS.toNanos(traffic.lapSeconds);
        for (; next < script.length && Traffic.nanos(script[next]) < lapEnd; next++) {
            long step = script[next];
            advanceTo(Traffic.nanos(step));
            if (Traffic.kind(step) == Traffic.READ) {
                registrations.get(Traffic.slot(step)).handle().read();
            } else {
                channel(Traffic.slot(step)).close();
                open(Traffic.slot(step));
            }
        }
        advanceTo(lapEnd);
        return application.reads - readsBefore;
    }

    /** Throws unless the handler reported about as many idle channels as the script has silenced, and so for pings. */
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
        check("idle events", application.idleEvents, least, most);
        check("pings", application.pings, pingsDue(MOST_LATENESS), pingsDue(0));
    }

    private static void check(String what, long count, long least, long most) {
        if (count < least || count > most) {
            throw new IllegalStateException(count + " " + what + ", not " + least + " to " + most);
        }
    }

    /** Returns how many pings there are so far if each is so late. Every step starts a writer's period afresh. */
    private long pingsDue(long lateness) {
        if (contender == Contender.PASS_THROUGH || !application.answers) {
            return 0;
        }
        long period = SECONDS.toNanos(traffic.writerSeconds) + lateness;
        long[] lastStep = new long[registrations.size()];
        long pings = 0;
        for (int i = 0; i < next; i++) {
            int slot = Traffic.slot(script[i]);
            pings += (Traffic.nanos(script[i]) - lastStep[slot]) / period;
            lastStep[slot] = Traffic.nanos(script[i]);
        }
        for (long last : lastStep) {
            pings += (lapEnd - last) / period;
        }
        return pings;
    }

    private void advanceTo(long time) {
        for (; nextPass <= time; nextPass += PASS_NANOS) {
            loop.setTime(nextPass);
            loop.wake();
        }
        loop.setTime(time);
    }

    private void open(int slot) {
        StubChannel channel = StubChannel.on(loop, contender.newHandler(traffic), application);
        registrations.put(slot, new Registration(channel.handle()));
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
