#include "frontend/analysis/passes.h"
#include "frontend/model/flow.h"

#include <algorithm>

namespace gpssc::frontend {
namespace {

/// Whether a transaction can stop in `block`, and so start again at the one after it.
bool mayStopIn(const Block& block) {
  return block.form->has(Rests) || block.form->has(Refuses) || block.form->has(Forks) ||
         block.features.has(Feature::Yields);
}

} // namespace

void findStraightLines(Model& model) {
  const Features features = model.features;
  if (features.has(Feature::Stepwise))
    return;

  std::vector<Exits> exits;
  std::vector<bool> isDestination(model.blocks.size() + 2);
  for (const Block& block : model.blocks) {
    exits.push_back(exitsOf(block, block.site));
    if (exits.back().isComputed)
      return;
    forEachDestination(exits.back(), [&](BlockNumber number) { isDestination[number] = true; });
  }

  for (Block& block : model.blocks)
    if (!isDestination[block.site])
      block.features = block.features.without(Feature::JumpedTo);

  // One that is sent elsewhere from where it has stopped never comes to the next block.
  const bool diverts = std::ranges::any_of(model.blocks, [](const Block& block) {
    return block.form->features.has(Feature::Displacement) &&
           !exitsOf(block, block.site, Whose::Others).destinations.empty();
  });
  for (std::size_t i = 1; i < model.blocks.size(); ++i) {
    Block& block = model.blocks[i];
    const Block& before = model.blocks[i - 1];
    if (isDestination[block.site] || blockTypeOf(*block.form) == BlockType::Generate)
      continue;
    // A preempted transaction is refused by ADVANCE.
    const bool mayRefuse = block.form->has(Refuses) ||
                           (block.form->has(AdmitsItself) && features.has(Feature::Preemption));
    block.isEntry = mayRefuse || mayStopIn(before);
    if (!features.has(Feature::BlockStates) && !(diverts && block.isEntry) &&
        exits[i - 1].fallsThrough && exits[i - 1].destinations.empty() && !before.form->has(Forks))
      block.features = block.features.without(Feature::Counted);
  }
}

} // namespace gpssc::frontend
