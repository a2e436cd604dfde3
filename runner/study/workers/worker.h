#pragma once

#include "runner/hosting/limits.h"
#include "runner/study/job.h"
#include "runner/study/plan.h"
#include "session/commands/engine.h"

#include <mutex>
#include <shared_mutex>

namespace gpssc::runtime {

/// The threads of one process, which share its memory. A job that meets the limit is run again with
/// all of it, so that whether it fails does not depend on what ran beside it.
struct Workshop {
  explicit Workshop(std::size_t count) : threads(count) {}

  std::size_t threads;
  std::mutex door; ///< Held by one that waits for the room, so that no other comes in.
  std::shared_mutex room;
};

/// Runs the dispatcher's jobs until there are no more.
void workOn(const Program& program, Engine& engine, const Plan& plan, const RunOptions& options,
            const Limits& limits, Dispatcher& dispatcher, Workshop& workshop);

} // namespace gpssc::runtime
