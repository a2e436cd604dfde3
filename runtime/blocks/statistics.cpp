#include "runtime/blocks/statistics.h"

namespace gpssc::runtime::blocks {
namespace {

double* findInExtras(Transaction& x, const Queue& queue) {
  return x.extras != nullptr ? x.extras->queueStamps.find(&queue) : nullptr;
}

} // namespace

void stampInExtras(Simulation& sim, Transaction& x, const Queue& joined) {
  const QueueStamp stamp{&joined, sim.clock.now()};
  if (double* earlier = findInExtras(x, joined))
    *earlier = stamp.time;
  else if (x.queueStamp().queue == nullptr || x.queueStamp().queue == &joined)
    x.queueStamp() = stamp;
  else
    sim.transactions.extrasOf(x).queueStamps.add(&joined, stamp.time);
}

void departByExtras(Simulation& sim, Transaction& x, Queue& left, std::int64_t units) {
  const double* stamp = findInExtras(x, left);
  if (stamp == nullptr)
    return;
  const double joinedAt = *stamp;
  x.extras->queueStamps.erase(&left);
  recordWait(sim, left, joinedAt, units);
}

void tabulateWait(Simulation& sim, Queue& left, double wait, std::int64_t units) {
  for (Table* table : left.tables) {
    table->record(wait, units);
    sim.retries.wake(*table);
  }
}

} // namespace gpssc::runtime::blocks
