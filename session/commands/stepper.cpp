#include "session/commands/stepper.h"

#include "runtime/scheduler/scheduler.h"
#include "support/archive.h"

#include <algorithm>

namespace gpssc::runtime {

void Stepper::removeStops(StopCondition pattern) {
  std::erase_if(stops_, [&](const StopCondition& stop) { return pattern.covers(stop); });
}

void Stepper::watchWaiting(Simulation& sim, StopCondition condition) {
  sim.transactions.forEach([&](const Transaction& x) {
    if ((x.place == Place::FacilityDelay || x.place == Place::FacilityPending ||
         x.place == Place::StorageDelay) &&
        condition.covers({x.number, x.next}))
      watched_.insert(x.number);
  });
}

bool Stepper::mustStop(const Transaction& x, BlockNumber block) const {
  return x.number != excused_ && std::ranges::any_of(stops_, [&](const StopCondition& stop) {
           return stop.covers({x.number, block});
         });
}

/// Moves the clock until a transaction is ready. False if the goal comes first.
bool Stepper::awaitEvents(Simulation& sim, const Goal& goal) {
  const double limit = std::min(goal.time.value_or(never), sim.pacer.horizon);
  while (sim.currentEvents.empty()) {
    if (!integrator_.advance(sim, limit)) {
      if (sim.futureEvents.nextTime() > limit) {
        if (limit == sim.pacer.horizon)
          throw HorizonReached();
        if (sim.pacer.watchesClock)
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

Outcome Stepper::run(Simulation& sim, Engine& engine, const Goal& goal, Transaction* mover) {
  const auto isAtGoal = [&] {
    return goal.entries ? sim.blocks.observedEntries >= *goal.entries
                        : goal.condition && goal.condition();
  };
  if (mover != nullptr)
    excused_ = 0;

  for (;; mover = nullptr) {
    if (mover == nullptr) {
      if (!goal.ignoresCount && sim.terminationCount <= 0)
        return Outcome::CountUsedUp;
      if (isAtGoal())
        return Outcome::AtGoal;
      if (--sim.pacer.movesUntilPause == 0)
        sim.observer.pause(nullptr);
      if (!awaitEvents(sim, goal))
        return Outcome::AtGoal;
      mover = &activate(sim, sim.currentEvents.popFirst(sim.features), sim.features);
    }
    std::optional<Outcome> halt;
    dispatch(mover->next, [&](Step step) {
      mover->next = step;
      if (isAtGoal()) {
        halt = Outcome::AtGoal;
      } else if ((watched_.erase(mover->number) != 0 && mustStop(*mover, mover->current)) ||
                 mustStop(*mover, step)) {
        excused_ = mover->number;
        halt = Outcome::AtStopCondition;
      }
      if (halt) {
        movement::suspend(sim, *mover, step);
        return stopped;
      }
      const std::int64_t entriesBefore = sim.blocks.observedEntries;
      step = engine.attempt(sim, *mover, step);
      if (step == stopped || sim.blocks.observedEntries != entriesBefore)
        excused_ = 0;
      return step;
    });
    if (halt)
      return *halt;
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
