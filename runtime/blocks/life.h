// The blocks that create, delay, reschedule and destroy a transaction.
#pragma once

#include "runtime/blocks/entry.h"

namespace gpssc::runtime::blocks {

[[noreturn, gnu::cold]] void failBadDelay(double delay);

/// The time at which `delay` ends.
GPSSC_INLINE double timeAfter(const Simulation& sim, double delay) {
  const double time = sim.clock.now() + delay;
  if (!(delay >= 0 && time < never)) [[unlikely]]
    failBadDelay(delay);
  return time;
}

/// The first attempt primes the block, and comes from a placeholder that does not enter.
GPSSC_INLINE Step generate(Entry e, Deferred<double> interval, Deferred<double> offset,
                           Deferred<std::int64_t> limit, Deferred<std::int64_t> priority) {
  Block& block = e.sim.blocks[e.block];
  Step step = stopped;
  if (e.x.current != 0) [[unlikely]]
    fail("a transaction cannot enter a GENERATE block; is a TERMINATE missing before it?");
  if (block.primed) [[likely]] {
    e.admit();
    step = e.next();
  } else {
    block.primed = true;
  }
  if (limit && block.created >= limit(e.sim))
    return step;

  double delay = offset && block.created == 0 ? offset(e.sim) : 0;
  if (delay == 0)
    delay = interval(e.sim);
  if (limit || offset)
    ++block.created;
  const double time = timeAfter(e.sim, delay);
  Transaction& arrival = e.sim.create(toPriority(priority(e.sim)), time, e.features);
  arrival.next = e.block;
  if (delay > 0)
    e.sim.futureEvents.scheduleArrival(arrival, time);
  else
    e.sim.makeReady(arrival, e.features);
  return step;
}

/// A preempted transaction waits before an ADVANCE until its preemptions are cleared.
Step holdPreempted(Entry e);

GPSSC_INLINE Step advance(Entry e, double delay) {
  const double time = timeAfter(e.sim, delay);
  if (e.has(Feature::Preemption) && delay > 0 && e.x.isPreempted()) [[unlikely]]
    return holdPreempted(e);
  e.admit();
  if (delay == 0)
    return e.next();
  e.sim.futureEvents.schedule(e.x, time);
  return e.restUntil(e.next());
}

GPSSC_INLINE Step terminate(Entry e, std::int64_t decrement) {
  if (decrement < 0) [[unlikely]]
    fail("the termination count cannot be reduced by %ld", decrement);
  e.sim.destroy(e.x, e.features);
  e.sim.terminationCount -= decrement;
  return stopped;
}

GPSSC_INLINE Step buffer(Entry e) {
  e.sim.makeReady(e.x, e.features);
  return e.restUntil(e.next());
}

GPSSC_INLINE Step priority(Entry e, std::int64_t level, Keyword option) {
  e.x.priority = toPriority(level);
  return option != Keyword::None ? buffer(e) : e.next();
}

GPSSC_INLINE Step trace(Entry e) {
  e.x.set(Flag::Traced);
  return e.next();
}

GPSSC_INLINE Step untrace(Entry e) {
  e.x.clear(Flag::Traced);
  return e.next();
}

} // namespace gpssc::runtime::blocks
