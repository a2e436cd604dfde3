#include "runtime/blocks/statistics.h"

namespace gpssc::runtime::blocks {
void departByExtras(Simulation& sim, Transaction& x, Queue& left, std::int64_t units) {
  const double* stamp = x.extras != nullptr ? x.extras->queueStamps.find(&left) : nullptr;
  if (stamp == nullptr)
    return;
  const double joinedAt = *stamp;
  x.extras->queueStamps.erase(&left);
  recordWait(sim, left, joinedAt, units);
}

void tabulateWait(Simulation& sim, Queue& left, double wait, std::int64_t units) {
  if (left.samples.areKept())
    left.samples.add(wait, units);
  for (Table* table : left.tables) {
    table->record(wait, units);
    sim.retries.wake(*table);
  }
}

} // namespace gpssc::runtime::blocks
