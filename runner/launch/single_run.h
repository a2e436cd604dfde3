// One run of a model, with its output and its checkpoints.
//
// A checkpoint holds the output so far, so that a resumed run prints the whole of it. Data files
// are written only once a checkpoint holds them too: otherwise a resumed run could read its own
// future.
#pragma once

#include "runner/hosting/limits.h"
#include "runner/launch/launch.h"
#include "runner/study/plan.h"

namespace gpssc::runtime {

/// Throws UsageError.
LaunchResult runOnce(const Program& program, Engine& engine, const Plan& plan,
                     const RunOptions& options, const Limits& limits, std::FILE* stream);

} // namespace gpssc::runtime
