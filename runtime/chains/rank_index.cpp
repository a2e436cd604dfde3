#include "runtime/chains/rank_index.h"

#include <algorithm>
#include <array>

namespace gpssc::runtime {
namespace {

/// How many of the descending `ranks` are above `rank`. The search has no unpredictable branch.
std::size_t countAbove(const double* ranks, std::size_t size, double rank) {
  if (size == 0)
    return 0;
  std::size_t base = 0;
  for (; size > 1; size -= size / 2)
    base += static_cast<std::size_t>(ranks[base + size / 2 - 1] > rank) * (size / 2);
  return base + static_cast<std::size_t>(ranks[base] > rank);
}

} // namespace

struct RankIndex::Leaf {
  static constexpr std::size_t capacity = 64;
  std::size_t size = 0;
  std::array<double, capacity> ranks;
  std::array<Transaction*, capacity> lasts;
};

RankIndex::~RankIndex() {
  for (Leaf* leaf : leaves_)
    delete leaf;
  for (Leaf* leaf : spareLeaves_)
    delete leaf;
}

RankIndex::Position RankIndex::find(double rank) const {
  const std::size_t leaf = countAbove(floors_.begin(), leaves_.size() - 1, rank);
  const std::size_t entry = countAbove(leaves_[leaf]->ranks.data(), leaves_[leaf]->size, rank);
  return {leaf, entry};
}

Transaction* RankIndex::insert(double rank, Transaction& x) {
  if (leaves_.empty()) {
    leaves_.push(newLeaf());
    floors_.push(rank);
  }
  const auto [index, entry] = find(rank);
  Leaf& leaf = *leaves_[index];
  Transaction* ahead = entry < leaf.size ? leaf.lasts[entry] : nullptr;
  if (ahead == nullptr || leaf.ranks[entry] != rank) {
    for (std::size_t i = leaf.size++; i > entry; --i) {
      leaf.ranks[i] = leaf.ranks[i - 1];
      leaf.lasts[i] = leaf.lasts[i - 1];
    }
    leaf.ranks[entry] = rank;
  }
  leaf.lasts[entry] = &x;
  if (leaf.size == Leaf::capacity)
    split(index);
  return ahead;
}

Transaction* RankIndex::lastBelow(double rank) const {
  auto [leaf, entry] = find(rank);
  if (entry < leaves_[leaf]->size && leaves_[leaf]->ranks[entry] == rank)
    ++entry;
  if (entry < leaves_[leaf]->size)
    return leaves_[leaf]->lasts[entry];
  return leaf + 1 < leaves_.size() ? leaves_[leaf + 1]->lasts[0] : nullptr;
}

void RankIndex::replace(double rank, Transaction* peer) {
  const Leaf& lowest = *leaves_.back();
  const auto [index, entry] = lowest.ranks[lowest.size - 1] == rank
                                  ? Position{leaves_.size() - 1, lowest.size - 1}
                                  : find(rank);
  Leaf& leaf = *leaves_[index];
  if (peer != nullptr) {
    leaf.lasts[entry] = peer;
    return;
  }
  --leaf.size;
  for (std::size_t i = entry; i < leaf.size; ++i) {
    leaf.ranks[i] = leaf.ranks[i + 1];
    leaf.lasts[i] = leaf.lasts[i + 1];
  }
  if (leaf.size > 0) {
    floors_[index] = leaf.ranks[leaf.size - 1];
    return;
  }
  spareLeaves_.push(&leaf);
  leaves_.erase(index);
  floors_.erase(index);
}

void RankIndex::clear() {
  for (Leaf* leaf : leaves_)
    spareLeaves_.push(leaf);
  leaves_.clear();
  floors_.clear();
}

RankIndex::Leaf* RankIndex::newLeaf() {
  if (spareLeaves_.empty())
    return new Leaf;
  Leaf* leaf = spareLeaves_.back();
  spareLeaves_.truncate(spareLeaves_.size() - 1);
  leaf->size = 0;
  return leaf;
}

void RankIndex::split(std::size_t leaf) {
  constexpr std::size_t half = Leaf::capacity / 2;
  Leaf& high = *leaves_[leaf];
  Leaf& low = *newLeaf();
  std::copy_n(high.ranks.begin() + half, half, low.ranks.begin());
  std::copy_n(high.lasts.begin() + half, half, low.lasts.begin());
  high.size = low.size = half;
  leaves_.insert(leaf + 1, &low);
  floors_.insert(leaf + 1, low.ranks[half - 1]);
  floors_[leaf] = high.ranks[half - 1];
}

} // namespace gpssc::runtime
