/** The list sorted by last receive time, classic and tuned. */
package dev.idlebench.sortedlist;
