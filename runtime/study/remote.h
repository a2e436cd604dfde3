// A study across a cluster. Rank 0 holds it, and the others call its Dispatcher by messages.
#pragma once

#include "runtime/process/limits.h"
#include "runtime/study/cluster.h"
#include "runtime/study/job.h"

#include <mutex>

namespace gpssc::runtime {

/// On rank 0, until every other rank has left. `identity` stands for the model and the options.
void serveOtherRanks(Cluster& cluster, Dispatcher& study, const std::string& identity);

class RemoteDispatcher final : public Dispatcher {
public:
  /// Throws UsageError if `identity` is not that of rank 0.
  RemoteDispatcher(Cluster& cluster, const std::string& identity);

  std::optional<Job> take() override;
  void keep(Job job) override;
  void deliver(JobResult result) override;
  std::optional<Cause> stopCause() override;

  /// Once this rank's workers have ended.
  void leave();

private:
  Cluster& cluster_;
  std::mutex mutex_;
  Stopwatch sinceAsking_;
  std::optional<Cause> cause_;
};

} // namespace gpssc::runtime
