#include "runtime/chains/retry_chain.h"

namespace gpssc::runtime {

std::int64_t RetryChain::count() const {
  std::int64_t members = 0;
  for (const RetryLink* link = first; link != nullptr; link = link->behind)
    ++members;
  return members;
}

void RetryLinks::join(RetryChain& chain, Transaction& x) {
  for (const RetryLink* link = x.extras->retryLinks; link != nullptr; link = link->sibling)
    if (link->chain == &chain)
      return;
  if (free_ == nullptr) {
    all_.push(Owned<RetryLink>::make());
    free_ = all_.back().get();
  }
  RetryLink* link = free_;
  free_ = link->sibling;
  *link = {&x, &chain, chain.last, nullptr, x.extras->retryLinks};
  (chain.last != nullptr ? chain.last->behind : chain.first) = link;
  chain.last = link;
  x.extras->retryLinks = link;
  x.set(Flag::Retrying);
}

void RetryLinks::leaveAll(Transaction& x) {
  if (!x.has(Flag::Retrying))
    return;
  while (RetryLink* link = x.extras->retryLinks) {
    (link->ahead != nullptr ? link->ahead->behind : link->chain->first) = link->behind;
    (link->behind != nullptr ? link->behind->ahead : link->chain->last) = link->ahead;
    x.extras->retryLinks = link->sibling;
    link->sibling = free_;
    free_ = link;
  }
  x.clear(Flag::Retrying);
}

} // namespace gpssc::runtime
