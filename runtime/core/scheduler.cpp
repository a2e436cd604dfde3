#include "runtime/core/scheduler.h"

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
    fail("no transaction can move, and the termination count is still %ld", sim.terminationCount);
  }

  setClock(sim, due[0].time);
  if (const std::int64_t stream = sim.program.settings.tieStream; stream != 0 && due.size() > 1)
    shuffleTies(due, sim.entity<Stream>(stream));
  for (const Event& event : due)
    sim.makeReady(*event.transaction, sim.features);
  sim.wake(sim.clockWatch);
}

void prime(Simulation& sim) {
  const SiteId command = sim.site;
  for (BlockNumber block = 1; block < sim.blocks.size(); ++block) {
    if (sim.program.blocks[block - 1].type != BlockType::Generate || sim.blocks[block].primed)
      continue;
    sim.blocks[block].primed = true;
    sim.site = block;
    Transaction placeholder;
    placeholder.current = primer;
    sim.engine.attempt(sim, placeholder, block);
  }
  sim.site = command;
}

void failNoBlock(const Simulation& sim, double number) {
  fail("there is no block %.0f: the model has %zu", number, sim.program.blocks.size());
}

void failPastLastBlock() {
  fail("the transaction has run past the last block; is a TERMINATE missing?");
}

} // namespace gpssc::runtime
