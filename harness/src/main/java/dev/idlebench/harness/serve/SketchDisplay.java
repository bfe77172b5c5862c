package dev.idlebench.harness.serve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.catalog.ForeignCode;
import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.meter.ForwardingEvictor;
import dev.idlebench.spi.Evictor;
import dev.idlebench.spi.Settings;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.support.SketchText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Logs an evictor's sketch after the first drain of each tick, and asks for a poll to do so. */
final class SketchDisplay extends ForwardingEvictor {
    private static final long MICROSECOND = 1_000;
    private static final long MILLISECOND = 1_000_000;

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
            sketch().ifPresent(sketch -> log.line(draw(tick, coarse(sketch))));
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

    /** A real clock's nanoseconds are noise to a reader. */
    private Sketch coarse(Sketch sketch) {
        List<Place> places = sketch.places().stream()
                .map(place -> new Place(
                        place.name(),
                        place.level(),
                        coarse(place.time()),
                        place.entries().stream()
                                .map(entry -> new Entry(entry.id(), coarse(entry.due()), entry.references()))
                                .toList()))
                .toList();
        return new Sketch(sketch.shape(), sketch.caption(), places);
    }

    private long coarse(long time) {
        long unit = settings.tick() % MILLISECOND == 0 ? MILLISECOND : MICROSECOND;
        return time == Sketch.NO_TIME ? time : time - time % unit;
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
