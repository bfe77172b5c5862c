/** Only what must be in Kafka's own package, to reach its wheel. */
package org.apache.kafka.server.util.timer;
