// Hormann's transformed rejection with squeeze, whose fitted constants are from "The transformed
// rejection method for generating Poisson random variables" (PTRS) and "The generation of binomial
// random variates" (BTRS), both of 1993.
#include "library/distributions/large_counts.h"

#include "library/pinned_maths/elementary.h"

#include <cmath>
#include <numbers>

namespace gpssc::runtime::library {
namespace {

/// A uniform in (0, 1) with twelve digits. Six would skip counts when the spread is wide.
double fineUniform(Stream& stream) {
  const double leading = stream.uniform();
  return leading + (stream.uniform() + 0.5e-6) * 1e-6;
}

/// count ln(count / mean) + mean - count, by a series where those terms would cancel.
double deviance(double count, double mean) {
  const double v = (count - mean) / (count + mean);
  if (std::abs(v) > 1e-3)
    return count * maths::log(count / mean) + mean - count;
  return (count - mean) * v + count * v * v * v * (2. / 3 + v * v * (2. / 5));
}

double logPoissonMass(double count, double mean) {
  constexpr int stirlingFrom = 16;
  if (count < stirlingFrom) {
    double factorial = 1;
    for (int factor = 2; factor <= count; ++factor)
      factorial *= factor;
    return count * maths::log(mean) - mean - maths::log(factorial);
  }
  const double z = 1 / (count * count);
  const double stirlingError = (1. / 12 - z * (1. / 360 - z * (1. / 1260))) / count;
  return -deviance(count, mean) - maths::log(2 * std::numbers::pi * count) / 2 - stirlingError;
}

/// A binomial count is one of two Poisson counts, given their sum.
double logBinomialMass(double count, double trials, double probability) {
  const double mean = trials * probability;
  return logPoissonMass(count, mean) + logPoissonMass(trials - count, trials - mean) -
         logPoissonMass(trials, trials);
}

/// A uniform u in (-1/2, 1/2) proposes the count (2a / (1/2 - |u|) + b) u + centre.
struct Hat {
  double a;
  double b;
  double centre;
  double height;
  double squeeze; ///< Away from the edges, this share of the height is always accepted.
  double largestCount;
};

/// `logMass` gives the logarithm of a count's probability, on the scale of the hat's height.
double sampleUnder(const Hat& hat, Stream& stream, const auto& logMass) {
  for (;;) {
    const double u = fineUniform(stream) - 0.5;
    const double v = fineUniform(stream);
    const double toEdge = 0.5 - std::abs(u);
    const double count = std::floor((2 * hat.a / toEdge + hat.b) * u + hat.centre);
    if (toEdge >= 0.07 && v <= hat.squeeze)
      return count;
    if (count >= 0 && count <= hat.largestCount &&
        maths::log(v * hat.height / (hat.a / (toEdge * toEdge) + hat.b)) <= logMass(count))
      return count;
  }
}

/// Jumps from one success to the next, which is quick when they are few.
double rareSuccesses(Stream& stream, double trials, double probability) {
  const double logOfFailure = logOfComplement(probability);
  const auto gap = [&] { return std::floor(maths::log(fineUniform(stream)) / logOfFailure) + 1; };
  double successes = 0;
  double trial = gap();
  for (; trial <= trials; ++successes)
    trial += gap();
  return successes;
}

} // namespace

double largePoisson(Stream& stream, double mean) {
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const Hat hat{.a = -0.059 + 0.02483 * b,
                .b = b,
                .centre = mean + 0.43,
                .height = 1.1239 + 1.1328 / (b - 3.4),
                .squeeze = 0.9277 - 3.6224 / (b - 2),
                .largestCount = INFINITY};
  return sampleUnder(hat, stream, [&](double count) { return logPoissonMass(count, mean); });
}

double largeBinomial(Stream& stream, double trials, double probability) {
  if (probability > 0.5)
    return trials - largeBinomial(stream, trials, 1 - probability);
  if (probability == 0)
    return 0;
  const double mean = trials * probability;
  if (mean < 10)
    return rareSuccesses(stream, trials, probability);

  const double deviation = std::sqrt(mean * (1 - probability));
  const double b = 1.15 + 2.53 * deviation;
  const Hat hat{.a = -0.0873 + 0.0248 * b + 0.01 * probability,
                .b = b,
                .centre = mean + 0.5,
                .height = (2.83 + 5.1 / b) * deviation,
                .squeeze = 0.92 - 4.2 / b,
                .largestCount = trials};
  const double mode = std::floor(mean + probability);
  return sampleUnder(hat, stream, [&](double count) {
    return logBinomialMass(count, trials, probability) - logBinomialMass(mode, trials, probability);
  });
}

double logOfComplement(double probability) {
  if (probability < 1e-8)
    return -probability * (1 + probability / 2);
  return maths::log(1 - probability);
}

} // namespace gpssc::runtime::library
