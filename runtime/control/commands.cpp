#include "runtime/control/commands.h"

#include "runtime/control/session.h"

namespace gpssc::runtime::commands {

void start(Simulation& sim, Deferred<std::int64_t> count, Keyword printout) {
  sim.session.start(count, printout != Keyword::NP);
}

void continueRun(Simulation& sim) {
  sim.session.runTo({});
}

void step(Simulation& sim, std::int64_t entries) {
  if (entries <= 0)
    fail("STEP needs a positive number of block entries");
  sim.session.runTo({.entries = sim.observedEntries + entries, .ignoresCount = true});
}

void stop(Simulation& sim, std::int64_t transaction, std::int64_t block, Keyword state) {
  if (block > 0 && static_cast<std::size_t>(block) > sim.program.blocks.size())
    sim.session.host().note("note: there is no block " + std::to_string(block) + " to STOP at\n");
  if (state == Keyword::OFF)
    sim.session.stepper().removeStops({transaction, block});
  else
    sim.session.stepper().addStop({transaction, block});
}

void conduct(Simulation& sim, Deferred<Value> experiment) {
  sim.session.conduct(experiment);
}

void endCommands(Simulation& /*sim*/) {
  throw EndOfCommands();
}

void reset(Simulation& sim) {
  sim.session.supervisor().reset();
}

void clear(Simulation& sim, Keyword values) {
  if (sim.terminationCount <= 0)
    sim.session.supervisor().checkWarmedUp();
  sim.session.supervisor().clear(values != Keyword::OFF);
}

void report(Simulation& sim) {
  sim.session.host().report(sim.session.collectReport());
}

void show(Simulation& sim, const Value& value) {
  sim.session.host().show(value);
}

} // namespace gpssc::runtime::commands
