package dev.idlebench.harness.serve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.support.SketchText;
import java.util.Optional;
import java.util.stream.Stream;

/** Logs an evictor's sketch after the first drain of each tick, and asks for a poll to do so. */
final class SketchDisplay extends ForwardingEvictor {
    private final Evictor shown;
    private final Settings settings;
    private final ServerLog log;
    private long shownTick;

    SketchDisplay(Evictor shown, Settings settings, ServerLog log) {
        super(shown);
        this.shown = shown;
        this.settings = settings;
        this.log = log;
    }

    @Override
    public int poll(long now) {
        int id = super.poll(now);
        long tick = (now - settings.start()) / settings.tick();
        if (id == NONE && tick > shownTick) {
            shownTick = tick;
            sketch().ifPresent(sketch -> log.line(draw(tick, sketch)));
        }
        return id;
    }

    @Override
    public long nanosUntilPoll(long now) {
        long untilShown = (shownTick + 1) * settings.tick() - (now - settings.start());
        return Math.min(super.nanosUntilPoll(now), Math.max(0, untilShown));
    }

    @Override
    public Optional<Sketch> sketch() {
        try {
            return ForeignCode.call(() -> requireNonNull(shown.sketch(), "sketch() is null"));
        } catch (ForeignCode.Failure e) {
            throw new ForeignCode.Foul("its sketch() " + e.getMessage());
        }
    }

    private String draw(long tick, Sketch sketch) {
        // A leftover entry gets no name, since its id may be another client's by now.
        return Stream.concat(
                        Stream.of("tick " + tick + ", " + size() + " tracked. " + sketch.caption()),
                        SketchText.lines(
                                sketch, entry -> entry.isClosed() ? "" : log.nameOf(entry.id()), SketchText.SCREENFUL)
                                .stream())
                .map(Messages::printable)
                .collect(joining("\n  "));
    }
}
