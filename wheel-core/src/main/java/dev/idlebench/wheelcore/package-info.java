/** What the two tuned wheels share: the sweep, the buckets and the tables of due ticks. */
package dev.idlebench.wheelcore;
