/** What a strategy implements, and all that its callers know of it. Start at {@link dev.idlebench.spi.Evictor}. */
package dev.idlebench.spi;
