package dev.idlebench.netty;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.util.Set;
import org.junit.jupiter.api.condition.OS;

@SuppressWarnings("deprecation") // Netty 4.1 has no other groups.
enum Transport {
    NIO,
    EPOLL;

    /** Skips the test only where the build has no epoll library. Elsewhere one that does not load fails it. */
    EventLoopGroup oneLoop() {
        if (this == NIO) {
            return new NioEventLoopGroup(1);
        }
        assumeTrue(OS.LINUX.isCurrentOs() && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch")));
        return new EpollEventLoopGroup(1);
    }

    Class<? extends ServerChannel> serverChannel() {
        return this == NIO ? NioServerSocketChannel.class : EpollServerSocketChannel.class;
    }
}
