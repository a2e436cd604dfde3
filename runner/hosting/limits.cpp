#include "runner/hosting/limits.h"

namespace gpssc::runtime {

Limits::Limits(const RunOptions& options, int processes)
    : mostSeconds_(options.timeLimitSeconds),
      mostBytes_(options.mostBytes ? *options.mostBytes : availableBytes() / 2 / processes) {
  catchStopRequests();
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
  if (isStopRequested())
    return Cause::Interrupt;
  if (mostSeconds_ && stopwatch_.seconds() >= *mostSeconds_)
    return Cause::TimeLimit;
  return std::nullopt;
}

} // namespace gpssc::runtime
