// The paths that one transaction can take through the blocks, whatever the tests on them say.
#pragma once

#include "frontend/model/flow.h"
#include "frontend/survey/uses.h"

namespace gpssc::frontend {

class Paths {
public:
  /// What becomes of those that take an entity.
  struct Holding {
    bool isStock = false; ///< A transaction may give it back without having taken it.
    /// Otherwise, a TERMINATE that they can reach while they hold it, though on another path they
    /// give it back.
    BlockNumber leak = 0;
  };

  Paths(const Model& model, const Uses& uses);

  /// A computed jump may go anywhere.
  bool isReachable(BlockNumber block) const { return reachable_[block]; }
  Holding holdingOf(Identity entity) const;

private:
  using Node = std::uint32_t;
  using Nodes = std::set<Node>;

  void connect(Node from, const Exits& exits);
  void connect(Node from, Node to);
  void connectUserChains();
  /// All that lead to or follow from `starts`, and not on through `stops`.
  Nodes explore(const Nodes& starts, const Nodes& stops,
                const std::vector<std::vector<Node>>& edges) const;

  const Model& model_;
  const Uses& uses_;
  std::vector<bool> reachable_;
  // By node: the blocks, then one for all computed jumps, then one for each user chain.
  Node anywhere_;
  std::vector<std::vector<Node>> successors_;
  std::vector<std::vector<Node>> predecessors_;
  Nodes arrivals_; ///< Where a transaction may come from no known path.
  Nodes copies_;   ///< Where those of a SPLIT start.
  /// So that a huge model takes linear time.
  mutable std::int64_t visitsLeft_ = 2'000'000;
};

} // namespace gpssc::frontend
