/** The two drop-in handlers for Netty, and the timers that the channels of an event loop share. */
package dev.idlebench.netty;
