package dev.idlebench.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a case that is skipped for a strategy that does not make this claim. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@interface OnlyIf {
    Claim value();

    enum Claim {
        TUNED,
        TOUCHES_LAZILY,
        FAIR_UNDER_OVERLOAD
    }
}
