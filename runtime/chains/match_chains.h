// The transactions that wait at ASSEMBLE, GATHER and MATCH blocks, found by block and assembly set
// in constant time.
#pragma once

#include "runtime/chains/chain.h"

#include <deque>
#include <vector>

namespace gpssc::runtime {

/// The members of one assembly set at one block. It exists only while it has some.
struct Family {
  BlockNumber block = 0;
  std::int64_t assemblySet = 0;
  std::int64_t awaited = 0; ///< How many more ASSEMBLE or GATHER waits for.
  Chain members;
  Family* nextInBucket = nullptr;
};

class MatchChains {
public:
  Family* find(BlockNumber block, std::int64_t assemblySet) const {
    Family* family = buckets_[bucketOf(block, assemblySet)];
    while (family != nullptr && (family->assemblySet != assemblySet || family->block != block))
      family = family->nextInBucket;
    return family;
  }

  /// Starts a family, with `x` as its first member.
  Family& open(BlockNumber block, Transaction& x);
  static void add(Family& family, Transaction& x);

  /// Takes `x` out of its family, which ends if that leaves it empty.
  void remove(Transaction& x);

private:
  /// Assembly sets are numbered in sequence, so neighbours in time stay neighbours in memory.
  std::size_t bucketOf(BlockNumber block, std::int64_t assemblySet) const {
    const auto set = static_cast<std::uint64_t>(assemblySet);
    const std::uint64_t scatter = ((set >> 6) + (std::uint64_t{block} << 32)) * 0x9e3779b97f4a7c15;
    return (set + (scatter >> 32)) & (buckets_.size() - 1);
  }

  void link(Family& family);

  std::vector<Family*> buckets_ = std::vector<Family*>(64);
  std::deque<Family> families_;
  Family* free_ = nullptr;
};

} // namespace gpssc::runtime
