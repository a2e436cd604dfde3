// The transactions that wait at ASSEMBLE, GATHER and MATCH blocks.
//
// The members of one assembly set at one block are a family: a list that starts at its leader, the
// first to have come. A hash table, chained through the leaders, finds it in constant time.
#pragma once

#include "runtime/base/transaction.h"

namespace gpssc::runtime {

class MatchChains {
public:
  /// Points to a family's leader, or is null where there is no such family. It is valid until the
  /// next change.
  using Link = Transaction*&;

  MatchChains() { clear(); }

  GPSSC_INLINE Link find(BlockNumber block, std::int64_t assemblySet) {
    Transaction** link = &buckets_[bucketOf(block, assemblySet)];
    while (*link != nullptr && ((*link)->assemblySet != assemblySet || (*link)->current != block))
      link = &(*link)->nextLeader;
    return *link;
  }

  /// Puts `x`, which is in the family's block, at the back of the family.
  GPSSC_INLINE void add(Link family, Transaction& x, Features features) {
    x.moveTo(Place::MatchChain, features);
    x.behind = nullptr;
    if (Transaction* leader = family) {
      x.ahead = leader->ahead; // A leader's link ahead is to the last member.
      leader->ahead = x.ahead->behind = &x;
      return;
    }
    x.ahead = &x;
    x.nextLeader = nullptr;
    family = &x;
    if (x.current != recentBlocks_[0]) {
      recentBlocks_[1] = recentBlocks_[0];
      recentBlocks_[0] = x.current;
    }
    if (++families_ > mostFamilies_) [[unlikely]]
      grow();
  }

  /// Ends the family, and returns its leader. The others still follow it.
  GPSSC_INLINE Transaction& dissolve(Link family) {
    Transaction& leader = *family;
    family = leader.nextLeader;
    --families_;
    return leader;
  }

  /// The next member, if there is one, takes its place.
  GPSSC_INLINE Transaction& removeLeader(Link family) {
    Transaction& leader = *family;
    if (leader.behind == nullptr)
      return dissolve(family);
    family = leader.behind;
    family->ahead = leader.ahead;
    family->nextLeader = leader.nextLeader;
    family->awaited = leader.awaited;
    return leader;
  }

  /// Its family then awaits one more.
  void remove(Transaction& x);
  void clear();

  /// In no useful order.
  template <class Visit>
  void forEachLeader(Visit visit) const {
    for (Transaction* leader : buckets_)
      for (; leader != nullptr; leader = leader->nextLeader)
        visit(*leader);
  }

  /// Asks the cache for the families that these transactions are likely to meet, all at once so
  /// that the misses overlap.
  void prefetchRelatives(Span<const Transaction*> coming) const;
  bool outgrowsCache() const { return families_ > 4096; }

private:
  static constexpr int runBits = 8;

  /// Runs of assembly sets stay together, so that a new family's bucket is in the cache.
  GPSSC_INLINE std::size_t bucketOf(BlockNumber block, std::int64_t assemblySet) const {
    const auto key = static_cast<std::uint64_t>(assemblySet) + (std::uint64_t{block} << 24);
    return ((key >> runBits) * 0x9e3779b97f4a7c15 >> shift_) ^ key % (1 << runBits);
  }

  void grow();

  Vector<Transaction*> buckets_;
  int shift_ = 0;
  std::size_t families_ = 0;
  std::size_t mostFamilies_ = 0;     ///< Before it grows.
  BlockNumber recentBlocks_[2] = {}; ///< Where families last began.
};

} // namespace gpssc::runtime
