#include "library/expressions/attributes.h"

#include "runtime/blocks/families.h"
#include "runtime/entities/groups.h"

namespace gpssc::runtime::library {

double evaluateVariable(Simulation& sim, const Variable& definition) {
  sim.pacer.countWork(1);
  return sim.evaluation.nested([&] { return definition.expression(sim); });
}

double groupSize(Simulation& sim, TransactionGroup& group) {
  return static_cast<double>(sim.retries.consult(group).members().size());
}

double numericGroupSize(Simulation& sim, NumericGroup& group) {
  return static_cast<double>(sim.retries.consult(group).members.size());
}

double matchAtBlock(Simulation& sim, BlockNumber block) {
  sim.retries.consult(sim.blocks[block]);
  return blocks::holdsRelative(sim, block, sim.subject()) ? 1 : 0;
}

} // namespace gpssc::runtime::library
