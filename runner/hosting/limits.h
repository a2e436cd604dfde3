// What ends a run from outside: a signal, the time limit and the memory limit.
#pragma once

#include "runner/platform/platform.h"

#include <chrono>

namespace gpssc::runtime {

class Stopwatch {
public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// While one exists, signals only ask the run to stop. Any thread may use it.
class Limits {
public:
  /// By default it shares half of the memory among that many `processes`.
  explicit Limits(const RunOptions& options, int processes = 1);
  ~Limits();
  Limits(const Limits&) = delete;
  Limits& operator=(const Limits&) = delete;

  /// It takes some microseconds.
  std::optional<Cause> reached() const;
  /// The same, but for memory.
  std::optional<Cause> reachedOutside() const;
  bool isOutOfMemory() const;

private:
  Stopwatch stopwatch_;
  std::optional<double> mostSeconds_;
  std::int64_t mostBytes_;
};

} // namespace gpssc::runtime
