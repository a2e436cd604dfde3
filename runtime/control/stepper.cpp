#include "runtime/control/stepper.h"

#include "runtime/common/archive.h"
#include "runtime/core/scheduler.h"

#include <algorithm>

namespace gpssc::runtime {

void Stepper::removeStops(StopCondition pattern) {
  std::erase_if(stops_, [&](const StopCondition& stop) { return pattern.covers(stop); });
}

bool Stepper::mustStop(const Transaction& x, BlockNumber block) const {
  return x.number != excused_ && std::ranges::any_of(stops_, [&](const StopCondition& stop) {
           return stop.covers({x.number, block});
         });
}

/// Moves the clock until a transaction is ready. False if the goal comes first.
bool Stepper::awaitEvents(Simulation& sim, const Goal& goal) {
  const double limit = goal.time.value_or(never);
  while (sim.currentEvents.empty()) {
    if (!integrator_.advance(sim, limit)) {
      if (sim.futureEvents.nextTime() > limit) {
        if (sim.watchesClock)
          sim.observer.clockWillReach(limit);
        sim.clock.set(limit);
        return false;
      }
      advanceClock(sim);
    }
    if (goal.condition && goal.condition())
      return false;
  }
  return true;
}

Outcome Stepper::run(Simulation& sim, const Goal& goal, Transaction* mover) {
  const auto isAtGoal = [&] {
    return goal.entries ? sim.observedEntries >= *goal.entries : goal.condition && goal.condition();
  };
  if (mover != nullptr)
    excused_ = 0;

  for (;; mover = nullptr) {
    if (mover == nullptr) {
      if (!goal.ignoresCount && sim.terminationCount <= 0)
        return Outcome::CountUsedUp;
      if (isAtGoal())
        return Outcome::AtGoal;
      if (--sim.movesUntilPause == 0)
        sim.observer.pause(nullptr);
      if (!awaitEvents(sim, goal))
        return Outcome::AtGoal;
      mover = &activate(sim, sim.currentEvents.popFirst(sim.features), sim.features);
    }
    for (Step step = mover->next; step != stopped;) {
      mover->next = step;
      if (isAtGoal()) {
        sim.suspend(*mover, step);
        return Outcome::AtGoal;
      }
      if (mustStop(*mover, step)) {
        excused_ = mover->number;
        sim.suspend(*mover, step);
        return Outcome::AtStopCondition;
      }
      const std::int64_t entriesBefore = sim.observedEntries;
      step = sim.engine.attempt(sim, *mover, step);
      if (step == stopped || sim.observedEntries != entriesBefore)
        excused_ = 0;
    }
  }
}

void StopCondition::transfer(Archive& archive) {
  archive(transaction, block);
}

void Stepper::transfer(Archive& archive) {
  archive(stops_, excused_);
  for (Integral& integral : integrator_.integrals())
    archive(integral.enabled);
}

} // namespace gpssc::runtime
