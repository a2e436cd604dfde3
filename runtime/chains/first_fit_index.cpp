#include "runtime/chains/first_fit_index.h"

#include <algorithm>
#include <limits>

namespace gpssc::runtime {
namespace {

/// Scrambles the arrival number into a height that is as good as random.
std::uint64_t heightOf(std::uint64_t arrival) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  const std::uint64_t mixed = arrival * golden;
  return (mixed ^ mixed >> 32) * golden;
}

} // namespace

FirstFitIndex::Handle FirstFitIndex::insert(Transaction& x) {
  if (nodes_.empty())
    nodes_.push({nullptr, std::numeric_limits<std::int64_t>::max(), 0, none, none});
  if (free_ == none) {
    free_ = static_cast<Handle>(nodes_.size());
    nodes_.push({});
  }
  const Handle handle = free_;
  free_ = nodes_[handle].left;
  nodes_[handle] = {&x, x.demand, ++arrivals_, none, none};

  Handle before = none;
  Handle after = none;
  split(root_, handle, before, after);
  root_ = join(join(before, handle), after);
  return handle;
}

void FirstFitIndex::erase(Handle handle) {
  root_ = without(root_, handle);
  nodes_[handle].left = free_;
  free_ = handle;
}

Transaction* FirstFitIndex::firstFitting(std::int64_t room) const {
  if (empty() || nodes_[root_].leastDemand > room)
    return nullptr;
  for (const Node* node = &nodes_[root_];;) {
    if (nodes_[node->left].leastDemand <= room)
      node = &nodes_[node->left];
    else if (node->transaction->demand <= room)
      return node->transaction;
    else
      node = &nodes_[node->right];
  }
}

void FirstFitIndex::clear() {
  nodes_.clear();
  root_ = free_ = none;
}

bool FirstFitIndex::precedes(Handle a, Handle b) const {
  const std::int32_t first = nodes_[a].transaction->priority;
  const std::int32_t second = nodes_[b].transaction->priority;
  return first != second ? first > second : nodes_[a].arrival < nodes_[b].arrival;
}

bool FirstFitIndex::isAbove(Handle a, Handle b) const {
  return heightOf(nodes_[a].arrival) > heightOf(nodes_[b].arrival);
}

FirstFitIndex::Handle FirstFitIndex::refreshed(Handle tree) {
  Node& node = nodes_[tree];
  node.leastDemand = std::min(
      {node.transaction->demand, nodes_[node.left].leastDemand, nodes_[node.right].leastDemand});
  return tree;
}

void FirstFitIndex::split(Handle tree, Handle pivot, Handle& before, Handle& after) {
  if (tree == none) {
    before = after = none;
  } else if (precedes(tree, pivot)) {
    split(nodes_[tree].right, pivot, nodes_[tree].right, after);
    before = refreshed(tree);
  } else {
    split(nodes_[tree].left, pivot, before, nodes_[tree].left);
    after = refreshed(tree);
  }
}

FirstFitIndex::Handle FirstFitIndex::join(Handle before, Handle after) {
  if (before == none || after == none)
    return before == none ? after : before;
  if (isAbove(before, after)) {
    nodes_[before].right = join(nodes_[before].right, after);
    return refreshed(before);
  }
  nodes_[after].left = join(before, nodes_[after].left);
  return refreshed(after);
}

FirstFitIndex::Handle FirstFitIndex::without(Handle tree, Handle handle) {
  Node& node = nodes_[tree];
  if (tree == handle)
    return join(node.left, node.right);
  Handle& side = precedes(handle, tree) ? node.left : node.right;
  side = without(side, handle);
  return refreshed(tree);
}

} // namespace gpssc::runtime
