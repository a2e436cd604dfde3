// A run as the work of a whole process.
#pragma once

#include "runtime/control/run_options.h"

#include <cstdio>
#include <functional>

namespace gpssc::runtime {

/// Makes Ctrl-C end the process with the status for it.
void handleInterrupts();

/// Runs `work` on a stack with room for the deepest nesting that a model is allowed. It passes on
/// any exception.
void runOnLargeStack(const std::function<void()>& work);

struct RunResult {
  ExitStatus status;
  std::int64_t blockEntries;
};

/// Throws UsageError.
RunResult runProgram(const Program& program, Engine& engine, const RunOptions& options,
                     std::FILE* output);

} // namespace gpssc::runtime
