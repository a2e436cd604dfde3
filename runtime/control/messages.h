// What a run says on standard error.
#pragma once

#include "runtime/core/simulation.h"

namespace gpssc::runtime {

/// Names the statement, and the block, transaction and clock.
void writeErrorStop(const Simulation& sim, const char* message);

/// For a run that has halted short of its termination count.
void writeHalt(const Simulation& sim, const char* cause);

/// For each block entry of a transaction whose trace indicator is on.
void writeTrace(Simulation& sim, const Transaction& x);

} // namespace gpssc::runtime
