// Finds a newcomer's place on a sorted chain without walking the chain.
//
// It maps each rank on the chain to the last member of that rank, in a two-level B-tree. Ranks are
// stored in descending order, because chains lose members at the front and arrays at the back.
#pragma once

#include "runtime/core/transaction.h"

namespace gpssc::runtime {

class RankIndex {
public:
  RankIndex() = default;
  ~RankIndex();

  /// Makes `x` the last of its rank. Returns the member that it goes behind, if any.
  Transaction* insert(double rank, Transaction& x);

  /// The last member of a lower rank, if any.
  Transaction* lastBelow(double rank) const;

  /// The last member of `rank` has left. `peer` takes its place, unless it is null.
  void replace(double rank, Transaction* peer);

  void clear();

private:
  struct Leaf;
  struct Position {
    std::size_t leaf;
    std::size_t entry;
  };

  /// Of the first entry whose rank is at most `rank`. Only the last leaf's can be past its end.
  Position find(double rank) const;
  Leaf* newLeaf();
  void split(std::size_t leaf);

  Vector<Leaf*> leaves_;
  Vector<double> floors_; ///< The lowest rank of each leaf but the last, whose floor is unused.
  Vector<Leaf*> spareLeaves_;
};

} // namespace gpssc::runtime
