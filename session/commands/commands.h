// The commands that run a simulation and show its state.
#pragma once

#include "session/commands/engine.h"

namespace gpssc::runtime::commands {

void start(Command c, Deferred<std::int64_t> count, Keyword printout);
void continueRun(Command c);
void step(Command c, std::int64_t entries);
/// A transaction or block of 0 stands for any.
void stop(Command c, std::int64_t transaction, std::int64_t block, Keyword state);
void conduct(Command c, Deferred<Value> experiment);
/// HALT and EXIT.
void endCommands(Command c);

void reset(Command c);
void clear(Command c, Keyword values);
void report(Command c);
void show(Command c, const Value& value);

} // namespace gpssc::runtime::commands
