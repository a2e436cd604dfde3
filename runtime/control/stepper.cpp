#include "runtime/control/stepper.h"

#include "runtime/core/scheduler.h"

#include <algorithm>

namespace gpssc::runtime {
namespace {

/// Leaves the active transaction so that it is the first to move again.
void suspend(Simulation& sim, Transaction& x, BlockNumber block) {
  x.next = block;
  if (x.has(Flag::Offering)) {
    x.clear(Flag::Offering);
    x.next = x.current;
    sim.stopConsulting();
  }
  x.place = Place::CurrentEvents;
  sim.currentEvents.addBeforePeers(x);
}

} // namespace

void Stepper::removeStops(StopCondition pattern) {
  std::erase_if(stops_, [&](const StopCondition& stop) { return pattern.covers(stop); });
}

bool Stepper::mustStop(const Transaction& x, BlockNumber block) const {
  return x.number != excused_ && std::ranges::any_of(stops_, [&](const StopCondition& stop) {
           return stop.covers({x.number, block});
         });
}

bool Stepper::run(Simulation& sim, std::optional<std::int64_t> entries) {
  const std::int64_t goal = sim.observedEntries + entries.value_or(0);
  const auto isDone = [&] {
    return entries ? sim.observedEntries >= goal : sim.terminationCount <= 0;
  };
  while (!isDone()) {
    while (sim.currentEvents.empty())
      if (!integrator_.advance(sim))
        advanceClock(sim);
    Transaction& x = activate(sim, sim.currentEvents.popFirst(sim.features), sim.features);
    for (Step step = x.next; step != stopped;) {
      if (isDone()) {
        suspend(sim, x, step);
        return true;
      }
      if (mustStop(x, step)) {
        excused_ = x.number;
        suspend(sim, x, step);
        return false;
      }
      const std::int64_t entriesBefore = sim.observedEntries;
      step = sim.engine.attempt(sim, x, step);
      if (step == stopped || sim.observedEntries != entriesBefore)
        excused_ = 0;
    }
  }
  return true;
}

} // namespace gpssc::runtime
