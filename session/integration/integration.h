// INTEGRATE and INTEGRATION.
#pragma once

#include "runtime/blocks/entry.h"
#include "session/commands/engine.h"

namespace gpssc::runtime {
namespace commands {

void integrate(Command c, NameId variable, Deferred<double> derivative,
               Deferred<double> firstThreshold, Exit firstBlock, Deferred<double> secondThreshold,
               Exit secondBlock);

} // namespace commands

namespace blocks {

Step integration(Entry e, NameId variable, Keyword state);

} // namespace blocks
} // namespace gpssc::runtime
