// The transaction scheduler.
//
// The first transaction of the current events chain becomes active, and moves until it is refused,
// delayed or destroyed. The clock advances only when that chain is empty. Events that are then due
// together are shuffled, whatever their priorities, and each joins the chain behind its peers;
// after them come the transactions that were waiting for time to pass.
#pragma once

#include "runtime/core/simulation.h"

namespace gpssc::runtime {

/// Moves the clock to the next events, and those events to the current events chain.
void advanceClock(Simulation& sim);

/// Has each GENERATE that has not yet done so schedule its first transaction.
void prime(Simulation& sim);

[[noreturn, gnu::cold]] void failNoBlock(const Simulation& sim, double number);
[[noreturn, gnu::cold]] Step failPastLastBlock(Simulation& sim, Transaction& x);

GPSSC_INLINE void setClock(Simulation& sim, double time) {
  sim.clock.set(time);
  if (--sim.advancesUntilSettling == 0) [[unlikely]]
    sim.settleStatistics();
}

GPSSC_INLINE Transaction& takeNextTransaction(Simulation& sim, Features features) {
  if (sim.currentEvents.empty()) {
    // A lone event need not pass through the current events chain.
    if (!features.has(Feature::Retries) || sim.clockWatch.retry.empty()) {
      const Event event = sim.futureEvents.takeIfAlone(features);
      if (event.transaction != nullptr) [[likely]] {
        setClock(sim, event.time);
        return *event.transaction;
      }
    }
    do
      advanceClock(sim);
    while (sim.currentEvents.empty());
  }
  return sim.currentEvents.popFirst(features);
}

GPSSC_INLINE void activate(Simulation& sim, Transaction& x) {
  x.place = Place::Active;
  sim.active = &x;
}

/// `attempt(x, block)` is Engine::attempt, in a form that can be inlined.
template <class Attempt>
GPSSC_INLINE void runToCompletion(Simulation& sim, Features features, Attempt attempt) {
  while (sim.terminationCount > 0) {
    Transaction& x = takeNextTransaction(sim, features);
    activate(sim, x);
    Step step = x.next;
    do
      step = attempt(x, step);
    while (step != stopped);
  }
}

} // namespace gpssc::runtime
