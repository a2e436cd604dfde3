#include "runtime/library/attributes.h"

#include "runtime/blocks/families.h"
#include "runtime/entities/groups.h"

namespace gpssc::runtime::library {

double evaluateVariable(Simulation& sim, const Variable& definition) {
  sim.countWork(1);
  return sim.nested([&] { return definition.expression(sim); });
}

double groupSize(Simulation& sim, TransactionGroup& group) {
  return static_cast<double>(sim.consult(group).members().size());
}

double numericGroupSize(Simulation& sim, NumericGroup& group) {
  return static_cast<double>(sim.consult(group).members.size());
}

double matchAtBlock(Simulation& sim, BlockNumber block) {
  sim.consult(sim.blocks[block]);
  return blocks::holdsRelative(sim, block, sim.subject()) ? 1 : 0;
}

} // namespace gpssc::runtime::library
