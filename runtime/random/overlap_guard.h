// Keeps GPSS World's streams from reusing each other's numbers.
//
// They are all stretches of one cycle. The guard knows where each stretch starts and how far it has
// been used, and gives each stream a last step: the start of the next. Streams with equal seeds
// share a stretch, because that is deliberate.
#pragma once

#include "support/vocabulary.h"

#include <cstdint>
#include <map>
#include <vector>

namespace gpssc::runtime {

struct Stream;

class OverlapGuard {
public:
  /// For a stream's first draw. False if `seed` lies among numbers that have been used.
  bool admit(Stream& stream, std::uint32_t seed);

  /// The stream has been seeded afresh, or has reached its barrier.
  void dismiss(Stream& stream, std::uint32_t seed);

  void transfer(Archive& archive);

private:
  struct Stretch {
    std::uint32_t seed = 0;
    std::uint32_t stepsUsed = 0; ///< By the streams that have left it.
    std::vector<Stream*> streams;

    void transfer(Archive& archive);
  };

  std::map<std::uint32_t, Stretch> stretches_; ///< By position on the cycle.
};

} // namespace gpssc::runtime
