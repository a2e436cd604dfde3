#include "runtime/core/scheduler.h"

#include "runtime/core/error_stop.h"
#include "runtime/entities/inventory.h"
#include "runtime/events/tie_shuffle.h"

namespace gpssc::runtime {

void advanceClock(Simulation& sim) {
  Vector<Event>& due = sim.inventory.dueEvents;
  sim.futureEvents.takeNext(due);
  if (due.empty()) {
    if (sim.futureEvents.nextTime() != never)
      return;
    sim.active = nullptr;
    throw Deadlock("no transaction can move, and the termination count is still " +
                   std::to_string(sim.terminationCount));
  }

  if (sim.watchesClock)
    sim.observer.clockWillReach(due[0].time);
  sim.clock.set(due[0].time);
  if (const std::int64_t stream = sim.program.settings.tieStream; stream != 0 && due.size() > 1)
    shuffleTies(due, sim.entity<Stream>(stream).forTies());
  for (const Event& event : due)
    sim.makeReady(*event.transaction, sim.features);
  sim.wake(sim.clockWatch);
}

Transaction& pauseAndTakeNext(Simulation& sim) {
  sim.observer.pause(nullptr);
  return takeNextTransaction(sim, sim.features, sim.watchesClock);
}

void prime(Simulation& sim) {
  const SiteId command = sim.site;
  for (BlockNumber block = 1; block < sim.blocks.size(); ++block) {
    if (sim.program.blocks[block - 1].type != BlockType::Generate || sim.blocks[block].primed)
      continue;
    sim.site = block;
    Transaction placeholder;
    placeholder.current = primer;
    sim.engine.attempt(sim, placeholder, block);
    sim.blocks[block].primed = true;
  }
  sim.site = command;
}

void failNoBlock(const Simulation& sim, double number) {
  fail("there is no block {:.0f}: the model has {}", number, sim.program.blocks.size());
}

void failPastLastBlock() {
  fail("the transaction has run past the last block; is a TERMINATE missing?");
}

} // namespace gpssc::runtime
