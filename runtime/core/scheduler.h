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

/// The current block of the placeholder that primes a GENERATE.
constexpr BlockNumber primer = ~BlockNumber{0};

/// Has each GENERATE that has not yet done so schedule its first transaction.
void prime(Simulation& sim);

[[noreturn, gnu::cold]] void failNoBlock(const Simulation& sim, double number);
[[noreturn, gnu::cold]] void failPastLastBlock();

GPSSC_INLINE Transaction& takeNextTransaction(Simulation& sim, Features features,
                                              bool watchesClock) {
  if (sim.currentEvents.empty()) {
    // A lone event need not pass through the current events chain.
    if (!features.has(Feature::Retries) || sim.clockWatch.retry.empty()) {
      if (Event event; sim.futureEvents.takeIfAlone(event, features)) [[likely]] {
        if (watchesClock)
          sim.observer.clockWillReach(event.time);
        sim.clock.set(event.time);
        return *event.transaction;
      }
    }
    do
      advanceClock(sim);
    while (sim.currentEvents.empty());
  }
  return sim.currentEvents.popFirst(features);
}

Transaction& pauseAndTakeNext(Simulation& sim);

GPSSC_INLINE Transaction& activate(Simulation& sim, Transaction& x, Features features) {
  x.moveTo(Place::Active, features);
  sim.active = &x;
  return x;
}

GPSSC_INLINE Transaction& activateNext(Simulation& sim, Features features) {
  if (--sim.movesUntilPause == 0) [[unlikely]]
    return activate(sim, pauseAndTakeNext(sim), features);
  return activate(sim, takeNextTransaction(sim, features, false), features);
}

} // namespace gpssc::runtime
