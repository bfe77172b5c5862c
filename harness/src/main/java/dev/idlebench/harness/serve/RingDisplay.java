package dev.idlebench.harness.serve;

import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import java.util.function.Consumer;

/** Shows an evictor's drawing of itself after the first drain of each tick, and asks for a poll to do so. */
final class RingDisplay extends ForwardingEvictor {
    private final Evictor ring;
    private final Settings settings;
    private final Consumer<String> display;
    private long shownTick;

    RingDisplay(Evictor ring, Settings settings, Consumer<String> display) {
        super(ring);
        this.ring = ring;
        this.settings = settings;
        this.display = display;
    }

    @Override
    public int poll(long now) {
        int id = super.poll(now);
        long tick = (now - settings.start()) / settings.tick();
        if (id == NONE && tick > shownTick) {
            shownTick = tick;
            display.accept("tick " + tick + ": " + ring);
        }
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        long untilShown = (shownTick + 1) * settings.tick() - (now - settings.start());
        return Math.min(super.nanosUntilPoll(now), Math.max(0, untilShown));
    }
}
