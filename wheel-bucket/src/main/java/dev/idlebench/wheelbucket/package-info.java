/** The ring of buckets, classic and tuned. */
package dev.idlebench.wheelbucket;
