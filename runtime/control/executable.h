// The entry point of a built executable.
#pragma once

#include "runtime/core/program.h"

namespace gpssc::runtime {

int executableMain(int argc, char** argv, const Program& program, Engine& engine);

/// For Engine::interpret. It is defined in the interpreter's library, which only an executable
/// that needs it is linked with.
void interpretCommand(Simulation& sim, const Value& text);

} // namespace gpssc::runtime
