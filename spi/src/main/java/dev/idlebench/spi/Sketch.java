package dev.idlebench.spi;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * What an evictor's structure holds at one moment, for people to look at. Times are nanoseconds after
 * {@link Settings#start}.
 *
 * @param shape how the places belong together
 * @param caption what the structure is, in at most 200 characters
 * @param places those that hold an entry, and any empty ones that are worth seeing
 */
public record Sketch(Shape shape, String caption, List<Place> places) {
    /** In place of a time: the place never comes up by itself, or the entry's connection is closed. */
    public static final long NO_TIME = -1;

    /** Refuses a caption that is too long with an {@link IllegalArgumentException}. */
    public Sketch {
        requireNonNull(shape, "shape");
        checkLength("caption", caption, 200);
        places = List.copyOf(places);
    }

    /** Returns how many children a heap's root has, and at least 1. The parent of place i is (i − 1) / that. */
    public int arity() {
        return (int)
                Math.max(1, places.stream().filter(place -> place.level() == 1).count());
    }

    private static void checkLength(String what, String text, int most) {
        if (text.length() > most) {
            throw new IllegalArgumentException(what + " must have at most " + most + " characters: " + text.length());
        }
    }

    /** How a sketch is drawn, and how a change in it is put into words. */
    public enum Shape {
        /** Each place is a bucket, which comes up at its time. */
        WHEEL,
        /** Each place is a {@link Place#node}, in the order of the heap's array. */
        HEAP,
        /** Each place is a list, from head to tail. */
        LIST
    }

    /**
     * A bucket, a node or a list.
     *
     * @param name what a sentence would call it, such as "bucket 3": unique, and at most 40 characters
     * @param level its level in a hierarchical wheel or its depth in a heap, and else 0
     * @param time when it comes up, or {@link Sketch#NO_TIME}
     * @param entries what it holds
     */
    public record Place(String name, int level, long time, List<Entry> entries) {
        /** Refuses a name that is too long with an {@link IllegalArgumentException}. */
        public Place {
            checkLength("name", name, 40);
            entries = List.copyOf(entries);
        }

        /** A place on level 0 with no time of its own. */
        public Place(String name, List<Entry> entries) {
            this(name, 0, NO_TIME, entries);
        }

        /** Returns the node at this index in the array of a heap whose nodes have {@code arity} children. */
        public static Place node(int arity, int index, long key, Entry entry) {
            int depth = 0;
            for (int node = index; node > 0; node = (node - 1) / arity) {
                depth++;
            }
            return new Place(index == 0 ? "the root" : "node " + index, depth, key, List.of(entry));
        }
    }

    /**
     * A connection in a place.
     *
     * @param id the connection
     * @param due when the structure holds it to be due, or {@link Sketch#NO_TIME} if the entry is only left over
     * @param references its reference count, or 0 where none is kept
     */
    public record Entry(int id, long due, int references) {
        /** An entry with no reference count. */
        public Entry(int id, long due) {
            this(id, due, 0);
        }

        /** Returns whether it is left over from a connection that was cancelled. */
        public boolean isClosed() {
            return due == NO_TIME;
        }
    }
}
