// Keeps GPSS World's streams from biasing a run through their likeness.
//
// Where two seeds are as p to q, so are the streams' states at every step, and their numbers have a
// correlation of about 1/(pq). That matters while the two are drawn nearly in step, as the gaps and
// the services of one queue are. So each stream is reviewed at fixed steps against those of smaller
// seeds, and is cut once it has been exposed for longer than a run's own noise would hide.
#pragma once

#include "support/vocabulary.h"

#include <cstdint>
#include <map>
#include <vector>

namespace gpssc::runtime {

struct Stream;

class CorrelationGuard {
public:
  /// The first step after `step` at which a stream is reviewed.
  static std::uint32_t nextReview(std::uint32_t step);

  void admit(Stream& stream, std::uint32_t seed) { bySeed_[seed].streams.push_back(&stream); }
  void dismiss(Stream& stream, std::uint32_t seed) { std::erase(bySeed_[seed].streams, &stream); }

  /// Adds to a stream's `exposure`. If it must turn modern at this step, gives the number of the
  /// stream that it is like, and otherwise 0.
  std::int64_t review(std::uint32_t seed, std::uint32_t step, double& exposure);

  void transfer(Archive& archive);

private:
  /// Streams with equal seeds are meant to agree, so they are all cut at one step.
  struct Twins {
    std::vector<Stream*> streams;
    std::uint32_t cut = 0;
    std::int64_t relative = 0;

    void transfer(Archive& archive);
  };

  std::map<std::uint32_t, Twins> bySeed_;
};

} // namespace gpssc::runtime
