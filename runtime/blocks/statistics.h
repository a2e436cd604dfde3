// The blocks that only measure: QUEUE, DEPART, MARK and TABULATE.
#pragma once

#include "runtime/blocks/entry.h"
#include "runtime/entities/resources.h"
#include "runtime/entities/table.h"
#include "runtime/scheduler/parameters.h"

namespace gpssc::runtime::blocks {

// For a transaction that may be in several queues at once.
void departByExtras(Simulation& sim, Transaction& x, Queue& left, std::int64_t units);

void tabulateWait(Simulation& sim, Queue& left, double wait, std::int64_t units);

GPSSC_INLINE void recordWait(Simulation& sim, Queue& left, double joinedAt, std::int64_t units) {
  left.zeroEntries += joinedAt == sim.clock.now() ? units : 0;
  if (left.passesWaitsOn)
    tabulateWait(sim, left, sim.clock.now() - joinedAt, units);
}

GPSSC_INLINE Step queue(Entry e, Queue& joined, std::int64_t units) {
  if (units < 0) [[unlikely]]
    fail("{} cannot be joined by {} units", about(joined), units);
  joined.use.enter(e.sim.clock, units);
  const QueueStamp stamp{&joined, e.sim.clock.now()};
  const Queue* first = e.x.queueStamp(0).queue;
  const bool hasTwo = e.has(Feature::NestedQueues);
  if (first == nullptr && e.x.extras == nullptr && (!hasTwo || e.x.queueStamp(1).queue != &joined))
      [[likely]]
    e.x.queueStamp(0) = stamp;
  else if (hasTwo && e.x.queueStamp(1).queue == nullptr && e.x.extras == nullptr &&
           first != &joined)
    e.x.queueStamp(1) = stamp;
  else
    e.sim.transactions.addStamp(e.x, stamp);
  e.changed(joined);
  return e.next();
}

GPSSC_INLINE Step depart(Entry e, Queue& left, std::int64_t units) {
  if (units < 0 || units > left.use.content) [[unlikely]]
    fail("DEPART cannot take {} from {}, which holds {}", units, about(left), left.use.content);
  left.use.lower(e.sim.clock, units);
  const bool isSecond = e.has(Feature::NestedQueues) && e.x.queueStamp(0).queue != &left;
  if (QueueStamp& stamp = e.x.queueStamp(isSecond ? 1 : 0); stamp.queue == &left) [[likely]] {
    stamp.queue = nullptr;
    recordWait(e.sim, left, stamp.time, units);
  } else {
    departByExtras(e.sim, e.x, left, units);
  }
  e.changed(left);
  return e.next();
}

GPSSC_INLINE Step mark(Entry e) {
  e.x.markTime = e.sim.clock.now();
  return e.next();
}

GPSSC_INLINE Step markParameter(Entry e, const Parameter& parameter) {
  setParameter(e.sim, e.x, parameter, Value(e.sim.clock.now()));
  return e.next();
}

GPSSC_INLINE Step tabulate(Entry e, Table& table, Deferred<std::int64_t> weight) {
  if (!table.argument) [[unlikely]]
    fail("{} has no argument to tabulate", about(table));
  const double value = table.argument(e.sim);
  table.record(value, weight(e.sim));
  e.changed(table);
  return e.next();
}

} // namespace gpssc::runtime::blocks
