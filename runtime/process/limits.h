// What ends a run from outside: a signal, the time limit and the memory limit.
#pragma once

#include "runtime/process/run_options.h"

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

/// Makes Ctrl-C end the process at once, and a write that cannot be made an error and no signal.
void setUpSignals();

/// What main() returns. After Ctrl-C the process dies of that signal instead, so that a shell ends
/// its loop too.
int exitWith(ExitStatus status);

/// Gives the system what has been freed, so that it no longer counts against the limit.
void releaseFreeMemory();

/// While one exists, Ctrl-C, SIGTERM and SIGHUP only ask the run to stop. Asking again a second
/// later ends the process. Any thread may use it.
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
