// A study across a cluster. Rank 0 holds it, and the others call its Dispatcher by messages.
#pragma once

#include "runner/hosting/limits.h"
#include "runner/study/job.h"
#include "runner/study/workers/cluster.h"

#include <mutex>

namespace gpssc::runtime {

/// On every rank, before anything else. `identity` stands for the release, the model and the
/// options. Rank 0 throws UsageError if another's differs.
void checkRanksAgree(Cluster& cluster, const std::string& identity);

/// On rank 0, until every other rank has left.
void serveOtherRanks(Cluster& cluster, Dispatcher& study);

class RemoteDispatcher final : public Dispatcher {
public:
  explicit RemoteDispatcher(Cluster& cluster) : cluster_(cluster) {}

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
