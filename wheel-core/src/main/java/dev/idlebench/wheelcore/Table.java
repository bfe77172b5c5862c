package dev.idlebench.wheelcore;

import dev.idlebench.spi.Settings;
import dev.idlebench.spi.support.Deadlines;
import java.util.Locale;

/** Where a lazy touch stores the time: the values of a strategy's parameter {@code table}. */
public enum Table {
    /** Two bytes an id, until a timeout comes that is not a whole number of ticks up to 16,000. Then it is wide. */
    COMPACT,
    /** Eight bytes an id. */
    WIDE;

    /** The name of the parameter. */
    public static final String PARAMETER = "table";

    /**
     * Returns the table with this name, in any letter case.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static Table parse(String value) {
        for (Table table : values()) {
            if (table.name().equalsIgnoreCase(value.strip())) {
                return table;
            }
        }
        throw new IllegalArgumentException(PARAMETER + " must be compact or wide, not \"" + value + "\"");
    }

    /** Returns a new table that tracks nothing, with room for the expected connections. */
    public DueTicks create(Settings settings) {
        return this == COMPACT && CompactDueTicks.fits(settings.typicalTimeout(), settings.tick())
                ? new CompactDueTicks(settings)
                : new WideDueTicks(new Deadlines(settings), settings.tick());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
