#include "runtime/blocks/statistics.h"

#include <algorithm>

namespace gpssc::runtime::blocks {
namespace {

QueueStamp* findInExtras(Transaction& x, const Queue& queue) {
  if (x.extras == nullptr)
    return nullptr;
  QueueStamp* found = std::ranges::find(x.extras->queueStamps, &queue, &QueueStamp::queue);
  return found != x.extras->queueStamps.end() ? found : nullptr;
}

} // namespace

void stampInExtras(Simulation& sim, Transaction& x, const Queue& joined) {
  const QueueStamp stamp{&joined, sim.clock.now()};
  if (QueueStamp* earlier = findInExtras(x, joined))
    *earlier = stamp;
  else if (x.queueStamp().queue == nullptr || x.queueStamp().queue == &joined)
    x.queueStamp() = stamp;
  else
    sim.pool.extrasOf(x).queueStamps.push(stamp);
}

void departByExtras(Simulation& sim, Transaction& x, Queue& left, std::int64_t units) {
  QueueStamp* stamp = findInExtras(x, left);
  if (stamp == nullptr)
    return;
  Vector<QueueStamp>& stamps = x.extras->queueStamps;
  const double joinedAt = stamp->time;
  *stamp = stamps.back();
  stamps.truncate(stamps.size() - 1);
  recordWait(sim, left, joinedAt, units);
}

void tabulateWait(Simulation& sim, Queue& left, double wait, std::int64_t units) {
  for (Table* table : left.tables) {
    table->record(wait, units);
    sim.wake(*table);
  }
}

} // namespace gpssc::runtime::blocks
