#include "frontend/analysis/passes.h"

#include <algorithm>
#include <set>

namespace gpssc::frontend {
namespace {

/// The kinds of entity that some expressions read.
struct Reads {
  std::set<EntityKind> kinds;
  bool callsProcedure = false;

  void operator()(const Expr& expr) {
    if (const auto* entity = expr.as<EntityRef>())
      kinds.insert(entity->kind);
    callsProcedure |= expr.as<ProcedureCall>() != nullptr;
  }

  void addOperandsOf(const Block& block) {
    for (Expr* argument : block.arguments)
      walk(*argument, *this);
  }

  bool reachesDefinitions() const {
    return callsProcedure || kinds.contains(EntityKind::Variable) ||
           kinds.contains(EntityKind::BooleanVariable) || kinds.contains(EntityKind::Function);
  }
};

/// A transaction waits for what a refusing test read, or what made a block refuse an offer.
Reads findAwaited(const Model& model, bool makesOffers) {
  Reads awaited;
  for (const Block& block : model.blocks)
    if (block.form->has(Refuses) && (makesOffers || block.form->features.has(Feature::Retries)))
      awaited.addOperandsOf(block);
  if (awaited.reachesDefinitions())
    model.walkDefinitions(std::ref(awaited));
  return awaited;
}

} // namespace

void findWatchedBlocks(Model& model) {
  const bool makesOffers = std::ranges::any_of(model.blocks, [](const Block& block) {
    return block.form->has(Refuses) && block.form->has(Jumps);
  });
  const Reads awaited = findAwaited(model, makesOffers);
  const Features features = model.features;
  // An entry wakes those who wait on its count; a DEPART, on its QTABLE; and a procedure, on a
  // matrix.
  const bool anyMayWake =
      features.has(Feature::Retries) &&
      (makesOffers || features.has(Feature::BlockStates) || features.has(Feature::Stepwise) ||
       awaited.kinds.contains(EntityKind::Table) || awaited.kinds.contains(EntityKind::Matrix));
  const bool awaitsAnything = model.translatesAtRunTime && awaited.reachesDefinitions();
  for (Block& block : model.blocks) {
    Reads own;
    own.addOperandsOf(block);
    const bool isWatched = awaitsAnything || std::ranges::any_of(own.kinds, [&](EntityKind kind) {
                             return awaited.kinds.contains(kind);
                           });
    if (!isWatched)
      block.features = block.features.without(Feature::Watched);

    if (!features.has(Feature::Retries) || !(makesOffers || features.has(Feature::Stepwise) ||
                                             block.form->features.has(Feature::Retries)))
      block.features = block.features.without(Feature::Retried);
    const bool mayWake = block.form->has(Wakes) || isWatched || anyMayWake;
    if (!mayWake || !model.features.has(Feature::Priorities))
      block.features = block.features.without(Feature::Yields);
  }
}

} // namespace gpssc::frontend
