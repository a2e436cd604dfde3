// The commands that run a simulation and show its state.
#pragma once

#include "runtime/core/simulation.h"

namespace gpssc::runtime::commands {

void start(Simulation& sim, Deferred<std::int64_t> count, Keyword printout);
void continueRun(Simulation& sim);
void step(Simulation& sim, std::int64_t entries);
/// A transaction or block of 0 stands for any.
void stop(Simulation& sim, std::int64_t transaction, std::int64_t block, Keyword state);
void conduct(Simulation& sim, Deferred<Value> experiment);
/// HALT and EXIT.
void endCommands(Simulation& sim);

void reset(Simulation& sim);
void clear(Simulation& sim, Keyword values);
void report(Simulation& sim);
void show(Simulation& sim, const Value& value);

} // namespace gpssc::runtime::commands
