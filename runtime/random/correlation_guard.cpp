#include "runtime/random/correlation_guard.h"

#include "runtime/random/stream.h"

#include <algorithm>
#include <cmath>

namespace gpssc::runtime {
namespace {

/// In steps of two streams of 1 to 2, close together. A busy queue's bias is then about its
/// standard error, and every published report is of a run with less.
constexpr double mostExposure = 3600;
constexpr std::uint32_t largestProduct = 100;
/// The likeness counts in full up to the first distance, and less and less up to the second.
constexpr double closeSteps = 32;
constexpr std::uint32_t farSteps = 1024;

std::uint32_t stepsAfterReviewAt(std::uint32_t step) {
  return std::max(256U, step / 8);
}

} // namespace

std::uint32_t CorrelationGuard::nextReview(std::uint32_t step) {
  std::uint32_t review = 0;
  while (review <= step)
    review += stepsAfterReviewAt(review);
  return review;
}

std::int64_t CorrelationGuard::review(std::uint32_t seed, std::uint32_t step, double& exposure) {
  double likeness = 0;
  std::int64_t relative = 0;
  for (std::uint32_t q = 2; q <= largestProduct; ++q) {
    if (seed % q != 0)
      continue;
    for (std::uint32_t p = 1; p < q && p * q <= largestProduct; ++p) {
      const auto found = bySeed_.find(seed / q * p);
      if (found == bySeed_.end())
        continue;
      for (Stream* other : found->second.streams) {
        const double distance = std::abs(static_cast<double>(other->stepsTaken()) - step);
        const double own = 2 * closeSteps / std::max(distance, closeSteps) / (p * q);
        if (distance <= farSteps && own > likeness) {
          likeness = own;
          relative = other->number();
        }
      }
    }
  }
  exposure += likeness * stepsAfterReviewAt(step);

  Twins& twins = bySeed_[seed];
  if (exposure > mostExposure && relative != 0 && (twins.cut == 0 || twins.cut < step)) {
    // A twin that is a little ahead must not have passed the cut.
    twins.cut = twins.streams.size() > 1 ? nextReview(step + farSteps) : step;
    twins.relative = relative;
  }
  return step == twins.cut ? twins.relative : 0;
}

} // namespace gpssc::runtime
