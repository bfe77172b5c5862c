/** The indexed heap, classic and tuned. */
package dev.idlebench.heaptimer;
