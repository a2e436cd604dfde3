#include "runtime/chains/batching_chain.h"

namespace gpssc::runtime {

template <class Order>
void BatchingChain<Order>::addByRank(Transaction& x) {
  if (placed_.outgrowsCache() || !aside_.empty()) [[unlikely]]
    addToLongChain(x);
  else
    placed_.addBehindPeers(x, Features::all());
}

template <class Order>
void BatchingChain<Order>::addToLongChain(Transaction& x) {
  const double rank = Order::rankOf(x);
  if (rank < Order::rankOf(head())) {
    // It is ahead of all that are aside, too.
    placed_.addBehindPeers(x, Features::all());
    return;
  }
  if (aside_.empty() || rank < leastAside_)
    leastAside_ = rank;
  aside_.push(&x);
  if (aside_.size() == 32)
    placeBatch();
}

template <class Order>
void BatchingChain<Order>::placeBatch() {
  placed_.addAll({aside_.begin(), aside_.size()});
  aside_.clear();
}

template class BatchingChain<ByPriority>;
template class BatchingChain<ByStoredRank>;

} // namespace gpssc::runtime
