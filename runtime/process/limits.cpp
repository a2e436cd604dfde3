#include "runtime/process/limits.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <fstream>

#include <malloc.h>
#include <unistd.h>

namespace gpssc::runtime {
namespace {

/// In milliseconds, or 0. A signal belongs to the process, so these are global.
std::atomic<std::int64_t> firstSignalTime;

std::atomic<int> lastSignal;

void dieOfInterrupt() {
  std::signal(SIGINT, SIG_DFL);
  kill(getpid(), SIGINT);
}

void noteSignal(int signal) {
  lastSignal = signal;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t time = now.tv_sec * 1000 + now.tv_nsec / 1'000'000 + 1;
  // A shell or mpirun may deliver one request twice.
  if (std::int64_t first = 0;
      !firstSignalTime.compare_exchange_strong(first, time) && time > first + 1000) {
    if (signal == SIGINT)
      dieOfInterrupt();
    else
      _exit(Interrupted);
  }
}

/// Unless nohup has had it ignored.
void onHangUp(void (*handler)(int)) {
  if (std::signal(SIGHUP, handler) == SIG_IGN)
    std::signal(SIGHUP, SIG_IGN);
}

std::int64_t residentBytes() {
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

/// Of the machine, or less if a container or a batch system has set a limit.
std::int64_t availableBytes() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool isUnified = line.starts_with("0::");
    if (!isUnified && line.find(":memory:") == line.npos)
      continue;
    for (std::string group = line.substr(line.rfind(':') + 1) + '/'; !group.empty();) {
      group.erase(group.rfind('/'));
      std::ifstream file(isUnified ? "/sys/fs/cgroup" + group + "/memory.max"
                                   : "/sys/fs/cgroup/memory" + group + "/memory.limit_in_bytes");
      if (std::int64_t limit = 0; file >> limit)
        bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

} // namespace

void setUpSignals() {
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  onHangUp(SIG_DFL);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

int exitWith(ExitStatus status) {
  if (status == Interrupted && lastSignal == SIGINT) {
    std::fflush(nullptr);
    dieOfInterrupt();
  }
  return status;
}

void releaseFreeMemory() {
  malloc_trim(0);
}

Limits::Limits(const RunOptions& options, int processes)
    : mostSeconds_(options.timeLimitSeconds),
      mostBytes_(options.mostBytes ? *options.mostBytes : availableBytes() / 2 / processes) {
  firstSignalTime = 0;
  std::signal(SIGINT, noteSignal);
  std::signal(SIGTERM, noteSignal);
  onHangUp(noteSignal);
}

Limits::~Limits() {
  setUpSignals();
}

std::optional<Cause> Limits::reached() const {
  const std::optional<Cause> cause = reachedOutside();
  return !cause && isOutOfMemory() ? Cause::Memory : cause;
}

bool Limits::isOutOfMemory() const {
  return residentBytes() > mostBytes_;
}

std::optional<Cause> Limits::reachedOutside() const {
  if (firstSignalTime != 0)
    return Cause::Interrupt;
  if (mostSeconds_ && stopwatch_.seconds() >= *mostSeconds_)
    return Cause::TimeLimit;
  return std::nullopt;
}

} // namespace gpssc::runtime
