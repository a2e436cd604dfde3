#include "runtime/chains/match_chains.h"

namespace gpssc::runtime {

Family& MatchChains::open(BlockNumber block, Transaction& x) {
  if (free_ == nullptr) {
    // With none free, every family is in a bucket.
    if (4 * families_.size() >= buckets_.size()) {
      buckets_.assign(2 * buckets_.size(), nullptr);
      for (Family& family : families_)
        link(family);
    }
    free_ = &families_.emplace_back();
  }
  Family& family = *free_;
  free_ = family.nextInBucket;
  family.block = block;
  family.assemblySet = x.assemblySet;
  link(family);
  add(family, x);
  return family;
}

void MatchChains::add(Family& family, Transaction& x) {
  family.members.append(x);
  x.place = Place::MatchChain;
  x.home = &family;
}

void MatchChains::remove(Transaction& x) {
  Family& family = *static_cast<Family*>(x.home);
  family.members.remove(x);
  if (!family.members.empty())
    return;
  Family** link = &buckets_[bucketOf(family.block, family.assemblySet)];
  while (*link != &family)
    link = &(*link)->nextInBucket;
  *link = family.nextInBucket;
  family.nextInBucket = free_;
  free_ = &family;
}

void MatchChains::link(Family& family) {
  Family*& bucket = buckets_[bucketOf(family.block, family.assemblySet)];
  family.nextInBucket = bucket;
  bucket = &family;
}

} // namespace gpssc::runtime
