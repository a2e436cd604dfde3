#include "frontend/survey/paths.h"

#include <algorithm>

namespace gpssc::frontend {
namespace {

/// By block number, with one more past the last.
std::vector<bool> findReachable(const Model& model) {
  std::vector<bool> reached(model.blocks.size() + 2);
  std::vector<BlockNumber> pending;
  bool anywhere = model.translatesAtRunTime;
  const auto reach = [&](BlockNumber block) {
    if (!reached[block] && block <= model.blocks.size())
      pending.push_back(block);
    reached[block] = true;
  };
  const auto follow = [&](const Action& action, BlockNumber number) {
    const Exits exits = exitsOf(action, number);
    anywhere |= exits.isComputed;
    forEachDestination(exits, reach);
    if (exits.fallsThrough)
      reach(number + 1);
  };
  for (std::size_t i = 0; i < model.allCommandCount(); ++i)
    follow(model.command(i), 0);
  for (const Block& block : model.blocks)
    if (blockTypeOf(*block.form) == BlockType::Generate)
      reach(block.site);
  while (!pending.empty() && !anywhere) {
    const BlockNumber number = pending.back();
    pending.pop_back();
    follow(model.blocks[number - 1], number);
  }
  if (anywhere)
    reached.assign(reached.size(), true);
  return reached;
}

} // namespace

Paths::Paths(const Model& model, const Uses& uses)
    : model_(model), uses_(uses), reachable_(findReachable(model)),
      anywhere_(static_cast<Node>(model.blocks.size()) + 2), successors_(anywhere_ + 1),
      predecessors_(anywhere_ + 1) {
  for (std::size_t i = 0; i < model.allCommandCount(); ++i)
    forEachDestination(exitsOf(model.command(i), 0), [&](Node to) { arrivals_.insert(to); });
  for (const Block& block : model.blocks) {
    const Exits own = exitsOf(block, block.site, Whose::Own);
    const Exits others = exitsOf(block, block.site, Whose::Others);
    connect(block.site, own);
    if (own.fallsThrough)
      connect(block.site, block.site + 1);
    if (blockTypeOf(*block.form) == BlockType::Generate)
      arrivals_.insert(block.site);
    else if (block.form->verb == "SPLIT")
      copies_.insert(others.destinations.empty() ? block.site + 1 : others.destinations[0]);
    else if (!block.form->has(GivesBack))
      arrivals_.insert(others.destinations.begin(), others.destinations.end());
  }
  connectUserChains();
  for (const Block& block : model.blocks) {
    const Name* label = model.findName(block.label);
    if ((label != nullptr && label->isPassed) ||
        (predecessors_[block.site].empty() && !arrivals_.contains(block.site) &&
         !copies_.contains(block.site)))
      connect(anywhere_, block.site);
  }
}

void Paths::connect(Node from, Node to) {
  successors_[from].push_back(to);
  predecessors_[to].push_back(from);
}

void Paths::connect(Node from, const Exits& exits) {
  if (exits.isComputed || (exits.isRange && exits.destinations.size() > 1 &&
                           exits.destinations.back() - exits.destinations.front() > 1000))
    connect(from, anywhere_);
  else
    forEachDestination(exits, [&](Node to) { connect(from, to); });
}

/// From each LINK to where the UNLINKs of its chain send its members.
void Paths::connectUserChains() {
  const bool hasIndirect = uses_.byEntity().contains({EntityKind::UserChain});
  std::map<Identity, Node> nodes;
  for (const Use& use : uses_.all()) {
    if (use.entity.kind != EntityKind::UserChain || use.access == Access::Reads)
      continue;
    const bool isPooled = hasIndirect && uses_.canBeAddressed(use.entity);
    const Node chain =
        nodes.try_emplace(isPooled ? Identity{use.entity.kind} : use.entity, successors_.size())
            .first->second;
    successors_.resize(anywhere_ + 1 + nodes.size());
    predecessors_.resize(successors_.size());
    if (use.access == Access::Takes)
      connect(use.block, chain);
    else
      connect(chain, exitsOf(*use.action, use.block, Whose::Others));
  }
}

Paths::Nodes Paths::explore(const Nodes& starts, const Nodes& stops,
                            const std::vector<std::vector<Node>>& edges) const {
  Nodes found = starts;
  for (std::vector<Node> pending(starts.begin(), starts.end());
       !pending.empty() && visitsLeft_ > 0;) {
    const Node node = pending.back();
    pending.pop_back();
    if (stops.contains(node))
      continue;
    visitsLeft_ -= std::ssize(edges[node]);
    for (const Node next : edges[node])
      if (found.insert(next).second)
        pending.push_back(next);
  }
  return found;
}

Paths::Holding Paths::holdingOf(Identity entity) const {
  Nodes takers;
  Nodes givers;
  for (const Use* use : uses_.byEntity().at(entity))
    if (use->access == Access::Takes || use->access == Access::GivesBack)
      (use->access == Access::Takes ? takers : givers).insert(use->block);
  const auto blockAt = [&](Node node) {
    return node <= model_.blocks.size() ? &model_.blocks[node - 1] : nullptr;
  };

  const Nodes before = explore(givers, takers, predecessors_);
  // An ASSEMBLE leaves one of a family, which stands for the one that took the entity.
  const bool assembles = std::ranges::any_of(before, [&](Node node) {
    return blockAt(node) != nullptr && blockAt(node)->form->verb == "ASSEMBLE";
  });
  if (visitsLeft_ <= 0 || std::ranges::any_of(before, [&](Node node) {
        return !takers.contains(node) &&
               (arrivals_.contains(node) || (!assembles && copies_.contains(node)));
      }))
    return {.isStock = true};

  if (entity.isIndirect() ||
      (uses_.canBeAddressed(entity) && uses_.mayHave({entity.kind}, Access::GivesBack) &&
       uses_.byEntity().contains({entity.kind})))
    return {};
  std::erase_if(takers, [&](Node taker) { return !before.contains(taker) || !reachable_[taker]; });
  const Nodes held = explore(takers, givers, successors_);
  // A subroutine's return seems to lead to all of its callers.
  const bool returnsBlindly = held.contains(anywhere_);
  for (const Node node : held)
    if (blockAt(node) != nullptr && blockAt(node)->form->has(CountsDown) && !returnsBlindly)
      return {.leak = node};
  return {};
}

} // namespace gpssc::frontend
