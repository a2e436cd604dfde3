// The entry point of a built executable.
#pragma once

#include "runtime/core/engine.h"

namespace gpssc::runtime {

class Cluster;

int executableMain(int argc, char** argv, const Program& program, Engine& engine,
                   Cluster* (*joinCluster)() = nullptr);

// These two are defined in libraries that only an executable that needs them is linked with.

/// The caller owns it.
Cluster* joinMpi();

/// For Engine::interpret.
void interpretCommand(Simulation& sim, const Value& text);

} // namespace gpssc::runtime
