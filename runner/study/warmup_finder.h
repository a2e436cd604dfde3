// --warmup auto: pilot replications record how full the model is, and White's MSER-5 rule finds
// where their mean has settled.
#pragma once

#include "runner/hosting/limits.h"
#include "runner/study/job.h"
#include "runner/study/mean_trajectory.h"
#include "runner/study/plan.h"

#include <mutex>

namespace gpssc::runtime {

struct WarmupChoice {
  double time = 0;
  std::string remark;

  void transfer(Archive& archive) { archive(time, remark); }
};

/// How far the search has come.
struct Pilot {
  std::map<std::int64_t, Trajectory> loads; ///< By job, until there is a choice.
  std::optional<WarmupChoice> choice;

  void transfer(Archive& archive) { archive(loads, choice); }
};

class WarmupFinder final : public Dispatcher {
public:
  /// Those of the pilot.
  static RunOptions optionsFor(const RunOptions& options, const Plan& plan);

  WarmupFinder(const Plan& pilot, const RunOptions& options, const Limits& limits, Pilot& progress)
      : pilot_(pilot), options_(options), limits_(limits), loads_(progress.loads) {}

  std::optional<Job> take() override;
  void keep(Job /*job*/) override {}
  void deliver(JobResult result) override;
  std::optional<Cause> stopCause() override;

  /// Once the workers have ended, unless there was a cause to stop.
  WarmupChoice choose() const;
  std::optional<Cause> cause;

private:
  const Plan& pilot_;
  const RunOptions& options_;
  const Limits& limits_;
  std::mutex mutex_;
  std::int64_t nextJob_ = 0;
  std::map<std::int64_t, Trajectory>& loads_;
};

} // namespace gpssc::runtime
