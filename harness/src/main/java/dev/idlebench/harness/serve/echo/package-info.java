/** Echo servers that close idle connections. They need only the SPI and the JDK, so they can be copied out. */
@NullMarked
package dev.idlebench.harness.serve.echo;

import org.jspecify.annotations.NullMarked;
