#include "library/expressions/attributes.h"

#include "runtime/blocks/families.h"
#include "runtime/entities/groups.h"

namespace gpssc::runtime::library {

namespace {

const Distribution& valuesOf(const Samples& samples) {
  if (!samples.areKept() || samples.whole->count() == 0)
    fail("nothing has been measured");
  return *samples.whole;
}

double percentile(const Samples& samples, double percent) {
  if (!(percent >= 0 && percent <= 100))
    fail("a percentile is from 0 to 100, not {:g}", percent);
  return valuesOf(samples).percentile(percent);
}

} // namespace

double tablePercentile(Table& table, double percent) {
  return percentile(table.samples(), percent);
}

double queuePercentile(Queue& queue, double percent) {
  return percentile(queue.samples, percent);
}

double tableShareAbove(Table& table, double limit) {
  return valuesOf(table.samples()).shareAbove(limit);
}

double queueShareAbove(Queue& queue, double limit) {
  return valuesOf(queue.samples).shareAbove(limit);
}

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
