/** The hierarchical hashed wheel, classic and tuned. */
package dev.idlebench.wheelhashed;
