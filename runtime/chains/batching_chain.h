// A user chain's members. On a chain too long for the cache, finding a newcomer's place is several
// misses in a row. So newcomers that cannot be next to leave wait aside, and are placed a batch at
// a time, which lets their misses overlap.
#pragma once

#include "runtime/chains/sorted_chain.h"

namespace gpssc::runtime {

class BatchingChain {
public:
  bool empty() const { return placed_.empty(); }
  /// Only sorted() has the rest in order.
  Transaction* first() const { return placed_.first(); }

  GPSSC_INLINE SortedChain<ByStoredRank>& sorted() {
    if (!aside_.empty()) [[unlikely]]
      placeBatch();
    return placed_;
  }

  GPSSC_INLINE void addBehindPeers(Transaction& x, Features features) {
    if (placed_.outgrowsCache() && x.rank >= first()->rank) [[unlikely]]
      setAside(x);
    else
      sorted().addBehindPeers(x, features);
  }

  GPSSC_INLINE void remove(Transaction& x) {
    if (!aside_.empty() && (&x != first() || x.behind == nullptr || x.behind->rank > leastAside_))
        [[unlikely]]
      placeBatch();
    placed_.remove(x);
  }

  void clear() {
    aside_.clear();
    placed_.clear();
  }

private:
  void setAside(Transaction& x);
  void placeBatch();

  SortedChain<ByStoredRank> placed_;
  Vector<Transaction*> aside_;
  double leastAside_ = 0;
};

} // namespace gpssc::runtime
