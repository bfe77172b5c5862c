package dev.idlebench.harness.explain;

import static dev.idlebench.spi.support.SketchText.seconds;
import static java.util.stream.Collectors.joining;

import dev.idlebench.harness.explain.Change.Spot;
import dev.idlebench.harness.explain.Frame.Eviction;
import dev.idlebench.spi.Sketch;
import dev.idlebench.spi.Sketch.Entry;
import dev.idlebench.spi.Sketch.Place;
import dev.idlebench.spi.Sketch.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts one change into one line. It knows the shapes of a sketch, and nothing of any strategy. */
final class Narrator {
    private final Change change;
    private final Shape shape;
    private final List<String> names;
    private final Moment moment;
    private final Sentence line;

    Narrator(Change change, List<String> names, Moment moment) {
        this.change = change;
        this.names = names;
        this.moment = moment;
        shape = change.after().shape();
        line = new Sentence(names);
    }

    String ofTrack(int id, boolean reconnected) {
        if (reconnected) {
            line.about(id, " had been evicted, and had to connect again");
        }
        if (open(change.was(id)).filter(Narrator::isCounted).isPresent()) {
            line.about(
                    id, "'s old entry was " + (closed(change.is(id)).isEmpty() ? "purged" : "only marked as closed"));
        }
        Optional<Spot> was = change.was(id).stream()
                .filter(spot -> spot.entry().references() == 0)
                .findFirst();
        newest(id).ifPresent(is -> {
            if (was.isPresent() && (shape == Shape.HEAP || (shape == Shape.WHEEL && is.isWith(was.get())))) {
                renewed(id, was.get(), is);
            } else {
                entered(id, is);
            }
        });
        return withOthers(id);
    }

    String ofTouch(int id) {
        open(change.was(id)).ifPresent(was -> newest(id).ifPresent(is -> renewed(id, was, is)));
        return withOthers(id);
    }

    String ofCancel(int id, boolean wasEvicted) {
        Optional<Spot> was = open(change.was(id));
        if (was.isEmpty()) {
            line.about(id, wasEvicted ? " had already been evicted" : " was not connected");
        } else if (change.is(id).isEmpty()) {
            line.about(
                    id,
                    " was taken out of "
                            + (change.was(id).size() > 1
                                    ? "every bucket"
                                    : was.get().place().name()));
        } else {
            line.about(id, " was only marked as closed, and its entry stays for now");
        }
        return withOthers(id);
    }

    String ofDrain(List<Eviction> evictions) {
        if (shape == Shape.WHEEL) {
            change.before().places().stream()
                    .filter(place -> !place.entries().isEmpty() && cameUp(place))
                    .forEach(place -> line.add(place.name() + " came up"));
        } else if (evictions.isEmpty()) {
            line.add("nobody was due");
        }
        if (shape == Shape.HEAP) {
            return HeapSteps.of(change).map(steps -> ofSifts(steps, evictions)).orElseGet(() -> ofOutcome(evictions));
        }
        evictions.forEach(this::evicted);
        bystanders(evictions.stream().map(Eviction::id).toList());
        if (shape == Shape.LIST) {
            change.after().places().stream()
                    .filter(list ->
                            list.time() != Sketch.NO_TIME && !list.entries().isEmpty())
                    .filter(list -> change.before().places().stream()
                            .noneMatch(old -> old.name().equals(list.name()) && old.time() == list.time()))
                    .forEach(list -> line.add(list.name() + " comes up next at " + seconds(list.time())));
        }
        return line.orElse("Woke up, and nothing changed.");
    }

    /** A sentence for each sift, as a node may move up in one and down in the next. */
    private String ofSifts(List<Change> steps, List<Eviction> evictions) {
        String sifts = steps.stream()
                .map(step -> new Narrator(step, names, moment).ofSift(evictions))
                .collect(joining(" Then "));
        return (line.orElse("") + " " + sifts).strip();
    }

    private String ofSift(List<Eviction> evictions) {
        Place root = change.before().places().get(0);
        int id = root.entries().get(0).id();
        String early = cameUp(root) ? "" : " ahead of time, to save a wake-up at " + seconds(root.time());
        if (change.is(id).isEmpty()) {
            evictions.stream()
                    .filter(eviction -> eviction.id() == id)
                    .findFirst()
                    .ifPresentOrElse(this::evicted, () -> line.about(id, "'s leftover entry was dropped" + early));
        } else {
            Place to = change.is(id).get(0).place();
            line.about(
                    id, "'s stale key was renewed to " + seconds(to.time()) + early + ", and it " + sifted(root, to));
        }
        return withOthers(id);
    }

    /** Of a heap whose sifts are not known, only where its nodes ended up. */
    private String ofOutcome(List<Eviction> evictions) {
        evictions.forEach(this::evicted);
        for (int id : others(evictions.stream().map(Eviction::id).toList())) {
            if (change.is(id).isEmpty()) {
                gone(id);
            } else if (!change.is(id).get(0).isWith(change.was(id).get(0))) {
                line.about(id, " is now at " + withTime(change.is(id).get(0).place()));
            }
        }
        return line.orElse("Woke up, and nothing changed.");
    }

    private String withOthers(int subject) {
        bystanders(List.of(subject));
        return line.orElse("Nothing changed.");
    }

    private void entered(int id, Spot is) {
        Place place = is.place();
        line.about(
                id,
                switch (shape) {
                    case WHEEL ->
                        " went into " + withTime(place)
                                + (is.entry().references() > 0
                                        ? ", with a reference count of "
                                                + is.entry().references()
                                        : "");
                    case HEAP ->
                        place.equals(last(change.after().places()))
                                ? " was added at the end, as " + place.name()
                                : " was added at the end and sifted up to " + place.name();
                    case LIST -> " went " + placeInList(is);
                });
    }

    /** The connection has a new deadline. */
    private void renewed(int id, Spot was, Spot is) {
        String due = " is now due at " + seconds(is.entry().due());
        boolean stayed = change.was(id).stream().anyMatch(is::isWith);
        if (is.entry().references() > was.entry().references()) {
            line.about(
                    id,
                    " was added to " + is.place().name() + " too, so its reference count rose to "
                            + is.entry().references());
        } else if (is.entry().references() > 0 && stayed) {
            line.about(
                    id,
                    " was in " + is.place().name() + " already, so its reference count stays "
                            + is.entry().references());
        } else if (shape == Shape.LIST) {
            boolean moved = was.place().entries().indexOf(was.entry())
                    != is.place().entries().indexOf(is.entry());
            line.about(id, due + (moved ? ", and moved " + placeInList(is) : ", and kept its place"));
        } else if (stayed) {
            line.about(
                    id,
                    is.entry().equals(was.entry())
                            ? " is still due at " + seconds(is.entry().due()) + ", in "
                                    + is.place().name()
                            : due + samePlace(is));
        } else if (shape == Shape.HEAP) {
            line.about(id, due + ", and " + sifted(was.place(), is.place()));
        } else {
            line.about(id, " moved from " + was.place().name() + " to " + withTime(is.place()));
        }
    }

    /** A slot above level 0 spans many ticks, so an entry that is found there again may well have been relinked. */
    private String samePlace(Spot is) {
        Place place = is.place();
        if (place.time() == is.entry().due() || (shape == Shape.WHEEL && place.level() > 0)) {
            return ", in the same place as before: " + withTime(place);
        }
        return ", but its entry is still "
                + (shape == Shape.HEAP ? "at " + place.name() + ", under its old key" : "in " + withTime(place));
    }

    private void evicted(Eviction eviction) {
        boolean counted = change.was(eviction.id()).stream().anyMatch(Narrator::isCounted);
        line.about(
                eviction.id(),
                (counted ? "'s reference count fell to 0, so it" : "") + " was evicted after "
                        + seconds(eviction.silence()) + " of silence, " + eviction.verdict());
    }

    /** The other connections, in the order in which they would have come up. */
    private List<Integer> others(List<Integer> told) {
        return Change.spotsOf(change.before())
                .sorted(Comparator.comparingLong(spot -> spot.place().time()))
                .map(spot -> spot.entry().id())
                .filter(id -> !told.contains(id))
                .distinct()
                .toList();
    }

    private void bystanders(List<Integer> told) {
        // Where references are counted, a connection's leftovers are entries apart from the one that was told of.
        told.stream()
                .filter(id -> change.was(id).stream().anyMatch(Narrator::isCounted))
                .forEach(this::leftovers);
        List<Integer> ids = others(told);
        for (int id : ids) {
            if (change.is(id).isEmpty()) {
                gone(id);
            } else if (shape == Shape.WHEEL) {
                leftovers(id);
                open(change.was(id)).ifPresent(was -> newest(id).ifPresent(is -> bystanderInWheel(id, was, is)));
            }
        }
        if (shape == Shape.HEAP) {
            bystandersInHeap(ids.stream().filter(id -> !change.is(id).isEmpty()).toList());
        }
    }

    private void gone(int id) {
        if (open(change.was(id)).isPresent()) {
            line.about(id, " is no longer shown");
        } else {
            leftovers(id);
        }
    }

    private void leftovers(int id) {
        List<Spot> was = closed(change.was(id));
        List<Spot> released = was.stream().filter(spot -> cameUp(spot.place())).toList();
        if (closed(change.is(id)).isEmpty()) {
            boolean purged = shape == Shape.WHEEL && released.size() < was.size();
            removed(id, was, purged ? "purged ahead of time" : "dropped");
        } else if (shape == Shape.WHEEL) {
            removed(
                    id,
                    released.stream()
                            .filter(spot -> spot.entry().references() == 1)
                            .toList(),
                    "dropped");
            long held = released.stream()
                    .filter(spot -> spot.entry().references() > 1)
                    .count();
            if (held > 0) {
                line.about(id, (held == 1 ? "'s leftover entry" : "'s leftover entries each") + " lost a reference");
            }
        }
    }

    private void removed(int id, List<Spot> spots, String fate) {
        if (!spots.isEmpty()) {
            // An entry lies in as many places as it has references.
            boolean several = spots.size() > Math.max(1, spots.get(0).entry().references());
            line.about(id, (several ? "'s leftover entries were " : "'s leftover entry was ") + fate);
        }
    }

    private void bystanderInWheel(int id, Spot was, Spot is) {
        if (is.entry().references() < was.entry().references()) {
            line.about(id, "'s reference count fell to " + is.entry().references());
        } else if (change.was(id).stream().noneMatch(is::isWith)) {
            refiled(id, was, is);
        }
    }

    private void refiled(int id, Spot was, Spot is) {
        if (is.place().time() == Sketch.NO_TIME) {
            line.alike(id, " moved to " + is.place().name());
        } else if (is.place().level() < was.place().level()) {
            line.alike(id, " cascaded to level " + is.place().level());
        } else if (is.place().time() > was.place().time()) {
            line.about(
                    id,
                    " is not due until " + seconds(is.entry().due()) + ", so it was filed anew in "
                            + is.place().name());
        }
    }

    /** Of one sift: first the node that filled a gap, then those that made way. */
    private void bystandersInHeap(List<Integer> ids) {
        Optional<Place> gap = change.onlyGap();
        List<Integer> madeWay = new ArrayList<>();
        for (int id : ids) {
            Spot was = change.was(id).get(0);
            Spot is = change.is(id).get(0);
            if (gap.isPresent() && was.place().equals(last(change.before().places()))) {
                line.about(id, ", the last node, filled the gap and " + sifted(gap.get(), is.place()));
            } else if (!is.isWith(was)) {
                madeWay.add(id);
            }
        }
        for (int id : madeWay) {
            Place to = change.is(id).get(0).place();
            int fall = to.level() - change.was(id).get(0).place().level();
            line.alike(id, fall == 0 ? " is now at " + withTime(to) : fall < 0 ? " moved up" : " moved down");
        }
    }

    private boolean cameUp(Place place) {
        return moment.isWakeUp() && place.time() != Sketch.NO_TIME && place.time() <= moment.time();
    }

    private static String sifted(Place from, Place to) {
        if (to.level() == from.level()) {
            return (to.name().equals(from.name()) ? "stayed at " : "ended up at ") + to.name();
        }
        return "sifted " + (to.level() > from.level() ? "down" : "up") + " to " + to.name();
    }

    private String placeInList(Spot spot) {
        List<Entry> list = spot.place().entries();
        int next = list.indexOf(spot.entry()) + 1;
        return next == list.size()
                ? "to the tail of " + spot.place().name()
                : "in front of " + line.nameOf(list.get(next).id()) + " in "
                        + spot.place().name();
    }

    private static String withTime(Place place) {
        return place.name() + (place.time() == Sketch.NO_TIME ? "" : ", which comes up at " + seconds(place.time()));
    }

    /** Of a connection's spots, the one that it has just got, or else the one that comes up last. */
    private Optional<Spot> newest(int id) {
        List<Spot> old =
                change.was(id).stream().filter(spot -> !spot.entry().isClosed()).toList();
        return change.is(id).stream()
                .filter(spot -> !spot.entry().isClosed())
                .max(Comparator.comparing((Spot spot) -> old.stream().noneMatch(spot::isWith))
                        .thenComparing(
                                spot -> spot.place().time() == spot.entry().due())
                        .thenComparingLong(spot -> spot.place().time()));
    }

    private static Optional<Spot> open(List<Spot> spots) {
        return spots.stream().filter(spot -> !spot.entry().isClosed()).findFirst();
    }

    private static List<Spot> closed(List<Spot> spots) {
        return spots.stream().filter(spot -> spot.entry().isClosed()).toList();
    }

    private static boolean isCounted(Spot spot) {
        return spot.entry().references() > 0;
    }

    private static Place last(List<Place> places) {
        return places.get(places.size() - 1);
    }
}
