package dev.idlebench.idle;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The table from slot to timer. It grows and shrinks by a page at a time, and fills the lowest pages first.
 *
 * <p>A cancelled timer leaves its entry in a bucket. The vacant slot remembers which, for the next timer to inherit.
 */
final class Slots {
    /** In place of a bucket: the vacant slot has no entry. */
    static final int NO_ENTRY = 0xffff;

    private static final int PAGE_BITS = 12;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private final BitSet fullPages = new BitSet();
    private @Nullable Page[] pages = {};
    private int size;

    private static final class Page {
        final @Nullable IdleTimer[] timers = new IdleTimer[PAGE_SIZE];
        // For a vacant slot: the next vacant one in the high half, and the bucket of its entry in the low half.
        final int[] vacancies = new int[PAGE_SIZE];
        int firstVacant;
        // The slots that have a timer or an entry.
        int inUse;

        Page() {
            for (int index = 0; index < PAGE_SIZE; index++) {
                vacancies[index] = (index + 1) << Short.SIZE | NO_ENTRY;
            }
        }
    }

    int size() {
        return size;
    }

    @Nullable
    IdleTimer get(int slot) {
        Page page = pages[slot >> PAGE_BITS];
        return page == null ? null : page.timers[indexOf(slot)];
    }

    /** Returns the slot to fill next. Of all the methods, only this one allocates. */
    int vacant() {
        int number = fullPages.nextClearBit(0);
        Page page = number < pages.length ? pages[number] : null;
        return number << PAGE_BITS | (page == null ? addPage(number) : page).firstVacant;
    }

    /** Puts a timer in the slot that {@link #vacant} gave. Returns the bucket of the entry that it inherits. */
    int fill(int slot, IdleTimer timer) {
        Page page = pageOf(slot);
        int vacancy = page.vacancies[indexOf(slot)];
        page.timers[indexOf(slot)] = timer;
        page.firstVacant = vacancy >>> Short.SIZE;
        if (page.firstVacant == PAGE_SIZE) {
            fullPages.set(slot >> PAGE_BITS);
        }
        int bucket = vacancy & NO_ENTRY;
        if (bucket == NO_ENTRY) {
            page.inUse++;
        }
        size++;
        return bucket;
    }

    /** Empties a slot whose entry is in {@code bucket}. */
    void vacate(int slot, int bucket) {
        Page page = pageOf(slot);
        page.timers[indexOf(slot)] = null;
        page.vacancies[indexOf(slot)] = page.firstVacant << Short.SIZE | bucket;
        if (page.firstVacant == PAGE_SIZE) {
            fullPages.clear(slot >> PAGE_BITS);
        }
        page.firstVacant = indexOf(slot);
        size--;
    }

    /** Notes that a vacant slot's entry has left {@code bucket}. */
    void forgetEntry(int slot, int bucket) {
        Page page = pages[slot >> PAGE_BITS];
        if (page != null && (page.vacancies[indexOf(slot)] & NO_ENTRY) == bucket) {
            page.vacancies[indexOf(slot)] |= NO_ENTRY;
            if (--page.inUse == 0 && slot >= PAGE_SIZE) {
                pages[slot >> PAGE_BITS] = null;
            }
        }
    }

    /** Returns whether a slot keeps a page alive that so few timers no longer need. */
    boolean isOutlying(int slot) {
        return slot >= PAGE_SIZE + size + size / 2;
    }

    private Page addPage(int number) {
        if (number == pages.length) {
            pages = Arrays.copyOf(pages, 2 * number + 1);
        }
        fullPages.set(number); // Makes the set grow here, and not in fill.
        fullPages.clear(number);
        Page page = new Page();
        pages[number] = page;
        return page;
    }

    private Page pageOf(int slot) {
        return requireNonNull(pages[slot >> PAGE_BITS]);
    }

    private static int indexOf(int slot) {
        return slot & (PAGE_SIZE - 1);
    }
}
