// What the debugger shows of a simulation that has all features.
#pragma once

#include "runtime/scheduler/simulation.h"

#include <string>

namespace gpssc::debugger {

/// Unless `inFull`, only the start of a long chain.
std::string describeChains(runtime::Simulation& sim, bool inFull);

/// Throws UsageError if there has been none of that number.
std::string describeTransaction(runtime::Simulation& sim, std::int64_t number);

} // namespace gpssc::debugger
