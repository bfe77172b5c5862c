/** The library: {@link dev.idlebench.idle.IdleConnections}, its timers, and the ring behind them. */
package dev.idlebench.idle;
