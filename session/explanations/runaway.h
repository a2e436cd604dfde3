// Why a simulation cannot go on: who waits for what, and where its memory went.
#pragma once

#include "runtime/scheduler/simulation.h"
#include "session/ending.h"

namespace gpssc::runtime {

/// A note for each of the longest chains.
std::string describeWaits(Simulation& sim);

/// `what` completes "the simulation ...".
Ending explainMemory(Simulation& sim, const std::string& what);

} // namespace gpssc::runtime
