#pragma once

#include "runtime/process/limits.h"
#include "runtime/study/job.h"
#include "runtime/study/plan.h"

namespace gpssc::runtime {

/// Runs the dispatcher's jobs until there are no more.
void workOn(const Program& program, Engine& engine, const Plan& plan, const RunOptions& options,
            const Limits& limits, Dispatcher& dispatcher);

} // namespace gpssc::runtime
