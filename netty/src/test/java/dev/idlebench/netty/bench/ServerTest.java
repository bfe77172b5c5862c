package dev.idlebench.netty.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.timeout.IdleStateEvent;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerTest {
    private static final int CHANNELS = 300;

    @ParameterizedTest
    @EnumSource
    void onePingTooManyFailsTheCheck(Contender contender) {
        Server server = new Server(contender, Traffic.REQUESTS, Traffic.REQUESTS.script(CHANNELS, 2, true));
        server.accept(CHANNELS);
        server.playLap();
        server.playLap();
        server.checkEvents();
        server.channel(0).pipeline().fireUserEventTriggered(IdleStateEvent.WRITER_IDLE_STATE_EVENT);
        assertThatThrownBy(server::checkEvents).hasMessageContaining("pings");
    }
}
