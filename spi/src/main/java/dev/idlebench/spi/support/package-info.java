/** Small allocation-free parts that strategies of any kind are built from, and that yours may use too. */
package dev.idlebench.spi.support;
