/** The hierarchical hashed wheel, classic and tuned, and the Linux kernel's variant of it. */
package dev.idlebench.wheelhashed;
