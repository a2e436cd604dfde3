#include "runtime/random/overlap_guard.h"

#include "runtime/random/lehmer.h"
#include "runtime/random/stream.h"

#include <algorithm>

namespace gpssc::runtime {
bool OverlapGuard::admit(Stream& stream, std::uint32_t seed) {
  const std::uint32_t position = positionOnCycle(seed);
  if (!stretches_.empty() && !stretches_.contains(position)) {
    const auto after = stretches_.upper_bound(position);
    auto& [start, before] = *std::prev(after != stretches_.begin() ? after : stretches_.end());
    std::uint32_t used = before.stepsUsed;
    for (Stream* other : before.streams)
      used = std::max(used, other->stepsTaken());
    if (used >= stepsBetween(start, position))
      return false;
    for (Stream* other : before.streams)
      other->setLastStep(stepsBetween(start, position));
  }

  Stretch& own = stretches_[position];
  own.seed = seed;
  own.streams.push_back(&stream);
  const auto after = stretches_.upper_bound(position);
  stream.setLastStep(
      stepsBetween(position, (after != stretches_.end() ? after : stretches_.begin())->first));
  return true;
}

void OverlapGuard::dismiss(Stream& stream, std::uint32_t seed) {
  const std::uint32_t position = positionOnCycle(seed);
  Stretch& own = stretches_.at(position);
  own.stepsUsed = std::max(own.stepsUsed, stream.stepsTaken());
  std::erase(own.streams, &stream);
}

} // namespace gpssc::runtime
