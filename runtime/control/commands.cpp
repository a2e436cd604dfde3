#include "runtime/control/commands.h"

#include "runtime/control/session.h"
#include "runtime/core/value_text.h"
#include "runtime/report/numbers.h"

#include <cmath>

namespace gpssc::runtime::commands {

void start(Simulation& sim, Deferred<std::int64_t> count, Keyword printout) {
  sim.session.start(count, printout != Keyword::NP);
}

void continueRun(Simulation& sim) {
  sim.session.continueRun();
}

void step(Simulation& sim, std::int64_t entries) {
  if (entries <= 0)
    fail("STEP needs a positive number of block entries");
  sim.session.step(entries);
}

void stop(Simulation& sim, std::int64_t transaction, std::int64_t block, Keyword state) {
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
  sim.reset();
}

void clear(Simulation& sim, Keyword values) {
  sim.clear(values != Keyword::OFF);
}

void report(Simulation& sim) {
  sim.session.report();
}

void show(Simulation& sim, const Value& value) {
  if (!value.isSpecified() || value.isString()) {
    sim.session.print(shown(value, 0) + '\n');
    return;
  }
  const double number = value.number();
  const bool suitsFixedPoint = number != std::trunc(number) && std::abs(number) >= 1e-4;
  sim.session.print((suitsFixedPoint ? fixed(number, 7) : toText(value)) + '\n');
}

} // namespace gpssc::runtime::commands
