#include "runtime/random/overlap_guard.h"

#include "runtime/random/lehmer.h"
#include "runtime/random/stream.h"

#include <algorithm>

namespace gpssc::runtime {
namespace {

/// From 1 to a whole cycle.
std::uint32_t stepsBetween(std::uint32_t from, std::uint32_t to) {
  return to > from ? to - from : cycleLength - (from - to);
}

std::uint32_t stepsTaken(Stream& stream, std::uint32_t start) {
  return stepsBetween(start, positionOnCycle(stream.worldState()));
}

} // namespace

bool OverlapGuard::admit(Stream& stream, std::uint32_t seed) {
  const std::uint32_t position = positionOnCycle(seed);
  if (!stretches_.empty() && !stretches_.contains(position)) {
    const auto after = stretches_.upper_bound(position);
    auto& [start, before] = *std::prev(after != stretches_.begin() ? after : stretches_.end());
    std::uint32_t used = before.stepsUsed;
    for (Stream* other : before.streams)
      used = std::max(used, stepsTaken(*other, start));
    if (used >= stepsBetween(start, position))
      return false;
    for (Stream* other : before.streams)
      other->setBarrier(seed);
  }

  Stretch& own = stretches_[position];
  own.seed = seed;
  own.streams.push_back(&stream);
  const auto after = stretches_.upper_bound(position);
  stream.setBarrier((after != stretches_.end() ? after : stretches_.begin())->second.seed);
  return true;
}

void OverlapGuard::dismiss(Stream& stream, std::uint32_t seed) {
  const std::uint32_t position = positionOnCycle(seed);
  Stretch& own = stretches_.at(position);
  own.stepsUsed = std::max(own.stepsUsed, stepsTaken(stream, position));
  std::erase(own.streams, &stream);
}

} // namespace gpssc::runtime
