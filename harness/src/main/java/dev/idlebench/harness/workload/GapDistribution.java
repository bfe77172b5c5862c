package dev.idlebench.harness.workload;

import java.util.function.DoubleSupplier;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** A distribution of the time between two messages, in microseconds. */
interface GapDistribution {
    double mean();

    /** The mean when longer gaps count as {@code limit}. */
    double meanUpTo(double limit);

    DoubleSupplier sampler(UniformRandomProvider random);

    /** Samples what is left of the gap under way at a random instant, which is more likely to be a long one. */
    DoubleSupplier remainders(UniformRandomProvider random);

    record Exponential(double mean) implements GapDistribution {
        @Override
        public double meanUpTo(double limit) {
            return -mean * StrictMath.expm1(-limit / mean);
        }

        @Override
        public DoubleSupplier sampler(UniformRandomProvider random) {
            return ZigguratSampler.Exponential.of(random, mean)::sample;
        }

        @Override
        public DoubleSupplier remainders(UniformRandomProvider random) {
            return sampler(random);
        }
    }

    /** Uniform within a share {@code jitter} of the mean. */
    record Periodic(double mean, double jitter) implements GapDistribution {
        @Override
        public double meanUpTo(double limit) {
            if (limit <= shortest() || limit >= longest()) {
                return Math.min(limit, mean);
            }
            return mean - (longest() - limit) * (longest() - limit) / (2 * (longest() - shortest()));
        }

        @Override
        public DoubleSupplier sampler(UniformRandomProvider random) {
            return () -> shortest() + random.nextDouble() * (longest() - shortest());
        }

        @Override
        public DoubleSupplier remainders(UniformRandomProvider random) {
            // Weighting a uniform gap by its length makes its square uniform.
            double low = shortest() * shortest();
            double high = longest() * longest();
            return () -> random.nextDouble() * Math.sqrt(low + random.nextDouble() * (high - low));
        }

        private double shortest() {
            return mean * (1 - jitter);
        }

        private double longest() {
            return mean * (1 + jitter);
        }
    }

    /** The logarithm of a gap in microseconds is normal. StrictMath gives the same trace on every machine. */
    record LogNormal(double mu, double sigma) implements GapDistribution {
        @Override
        public double mean() {
            return StrictMath.exp(mu + sigma * sigma / 2);
        }

        @Override
        public double meanUpTo(double limit) {
            double z = (StrictMath.log(limit) - mu) / sigma;
            return mean() * normalBelow(z - sigma) + limit * normalBelow(-z);
        }

        @Override
        public DoubleSupplier sampler(UniformRandomProvider random) {
            ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(random);
            return () -> StrictMath.exp(mu + sigma * normal.sample());
        }

        @Override
        public DoubleSupplier remainders(UniformRandomProvider random) {
            DoubleSupplier weightedByLength = new LogNormal(mu + sigma * sigma, sigma).sampler(random);
            return () -> random.nextDouble() * weightedByLength.getAsDouble();
        }

        private static double normalBelow(double z) {
            return Erf.erfc(-z / Math.sqrt(2)) / 2;
        }
    }
}
