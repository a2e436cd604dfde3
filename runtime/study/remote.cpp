#include "runtime/study/remote.h"

#include "runtime/common/archive.h"
#include "runtime/common/usage_error.h"

namespace gpssc::runtime {
namespace {

/// Join, Take and Ask get a reply.
enum class Request : std::uint8_t { Join, Take, Keep, Deliver, Ask, Leave };

constexpr double secondsBetweenAsking = 0.2;

} // namespace

void serveOtherRanks(Cluster& cluster, Dispatcher& study, const std::string& identity) {
  for (int working = cluster.size() - 1; working > 0;) {
    const auto [sender, bytes] = cluster.receive();
    Archive archive(bytes);
    switch (archive.pass(Request())) {
    case Request::Join:
      cluster.send(sender, identity);
      break;
    case Request::Take:
      cluster.send(sender, pack(study.take()));
      break;
    case Request::Keep:
      study.keep(archive.pass(Job()));
      break;
    case Request::Deliver:
      study.deliver(archive.pass(JobResult()));
      break;
    case Request::Ask:
      cluster.send(sender, pack(study.stopCause()));
      break;
    case Request::Leave:
      --working;
      break;
    }
  }
}

RemoteDispatcher::RemoteDispatcher(Cluster& cluster, const std::string& identity)
    : cluster_(cluster) {
  cluster_.send(0, pack(Request::Join));
  if (cluster_.receive().bytes != identity)
    throw UsageError("rank " + std::to_string(cluster_.rank()) +
                     " has another model or other options than rank 0; give every machine the "
                     "same executable");
}

std::optional<Job> RemoteDispatcher::take() {
  const std::lock_guard lock(mutex_);
  cluster_.send(0, pack(Request::Take));
  std::optional<Job> job;
  unpack(cluster_.receive().bytes, job);
  return job;
}

void RemoteDispatcher::keep(Job job) {
  const std::lock_guard lock(mutex_);
  cluster_.send(0, pack(Request::Keep, job));
}

void RemoteDispatcher::deliver(JobResult result) {
  const std::lock_guard lock(mutex_);
  cluster_.send(0, pack(Request::Deliver, result));
}

std::optional<Cause> RemoteDispatcher::stopCause() {
  const std::lock_guard lock(mutex_);
  if (!cause_ && sinceAsking_.seconds() >= secondsBetweenAsking) {
    cluster_.send(0, pack(Request::Ask));
    unpack(cluster_.receive().bytes, cause_);
    sinceAsking_ = {};
  }
  return cause_;
}

void RemoteDispatcher::leave() {
  cluster_.send(0, pack(Request::Leave));
}

} // namespace gpssc::runtime
