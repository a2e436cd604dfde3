#include "runtime/chains/batching_chain.h"

namespace gpssc::runtime {

void BatchingChain::setAside(Transaction& x) {
  if (aside_.empty() || x.rank < leastAside_)
    leastAside_ = x.rank;
  aside_.push(&x);
  if (aside_.size() == 32)
    placeBatch();
}

void BatchingChain::placeBatch() {
  placed_.addAll({aside_.begin(), aside_.size()});
  aside_.clear();
}

} // namespace gpssc::runtime
