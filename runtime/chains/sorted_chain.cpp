#include "runtime/chains/sorted_chain.h"

namespace gpssc::runtime {
namespace {

template <class Order>
bool isPeer(const Transaction* neighbour, const Transaction& x) {
  return neighbour != nullptr && Order::rankOf(*neighbour) == Order::rankOf(x);
}

} // namespace

template <class Order>
void SortedChain<Order>::addByIndex(Transaction& x) {
  if (!indexed_) {
    // Overtaking a lone member is common, and needs no index.
    if (first() == last()) {
      members_.insertBehind(nullptr, x);
      return;
    }
    buildIndex();
  }
  members_.insertBehind(index_.insert(Order::rankOf(x), x), x);
}

template <class Order>
void SortedChain<Order>::addBeforePeers(Transaction& x) {
  if (!indexed_ && (empty() || Order::rankOf(*last()) < Order::rankOf(x))) {
    members_.append(x);
    return;
  }
  if (!indexed_)
    buildIndex();
  members_.insertBehind(index_.lastBelow(Order::rankOf(x)), x);
  if (!isPeer<Order>(x.behind, x))
    index_.insert(Order::rankOf(x), x);
}

template <class Order>
void SortedChain<Order>::addAll(Span<Transaction*> newcomers) {
  if (!indexed_)
    buildIndex();
  for (const Transaction* x : newcomers)
    index_.prefetchLeaf(Order::rankOf(*x));
  for (Transaction* x : newcomers) {
    x->ahead = index_.insert(Order::rankOf(*x), *x);
    prefetch(x->ahead);
  }
  for (const Transaction* x : newcomers)
    prefetch(x->ahead != nullptr ? x->ahead->behind : nullptr);
  for (Transaction* x : newcomers)
    members_.insertBehind(x->ahead, *x);
}

template <class Order>
void SortedChain<Order>::buildIndex() {
  for (Transaction* member = last(); member != nullptr; member = members_.aheadOf(*member))
    if (!isPeer<Order>(member->behind, *member))
      index_.insert(Order::rankOf(*member), *member);
  indexed_ = true;
}

template <class Order>
void SortedChain<Order>::dropIndex() {
  index_.clear();
  indexed_ = false;
}

template <class Order>
void SortedChain<Order>::unindex(const Transaction& x) {
  if (isPeer<Order>(x.behind, x)) {
    prefetch(x.behind->behind);
    return;
  }
  if (first() == last())
    dropIndex();
  else if (isPeer<Order>(members_.aheadOf(x), x))
    index_.insert(Order::rankOf(x), *x.ahead);
  else
    index_.erase(Order::rankOf(x));
}

template class SortedChain<ByPriority>;
template class SortedChain<ByStoredRank>;

} // namespace gpssc::runtime
