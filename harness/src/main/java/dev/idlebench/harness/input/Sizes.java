package dev.idlebench.harness.input;

import dev.idlebench.spi.Evictor;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of connections as people write them, such as {@code 2500}, {@code 10k} and {@code 1m}. */
public final class Sizes {
    private static final Pattern FORM = Pattern.compile("(-?\\d[\\d_]{0,40}(\\.\\d{1,30})?)\\s*([km]?)");

    private Sizes() {}

    /** Returns a size from 1 to 2^25, or throws {@link BadInputException}. */
    public static int parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        // A point needs k or m after it: 10.000 is ten to some people and ten thousand to others.
        if (!form.matches() || (form.group(2) != null && form.group(3).isEmpty())) {
            throw new BadInputException(Messages.quote(text) + " is not a size; write it like 2500, 10k or 1.5m");
        }
        int zeros = switch (form.group(3)) {
            case "k" -> 3;
            case "m" -> 6;
            default -> 0;
        };
        BigDecimal size = new BigDecimal(form.group(1).replace("_", "")).movePointRight(zeros);
        if (size.stripTrailingZeros().scale() > 0) {
            throw new BadInputException(Messages.quote(text) + " is not a whole number; round it");
        }
        if (size.signum() <= 0 || size.compareTo(BigDecimal.valueOf(Evictor.ID_LIMIT)) > 0) {
            throw new BadInputException(Messages.quote(text) + " is out of range; give from 1 to "
                    + Messages.count(Evictor.ID_LIMIT, "connection"));
        }
        return size.intValueExact();
    }
}
