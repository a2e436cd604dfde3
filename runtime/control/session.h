// One run of a model's commands: the simulation, and everything outside it that they touch.
#pragma once

#include "runtime/control/run_options.h"
#include "runtime/control/stepper.h"
#include "runtime/library/data_streams.h"

#include <cstdio>

namespace gpssc::runtime {

/// Thrown by HALT and EXIT.
struct EndOfCommands {};

class Session {
public:
  /// Reports and SHOW values go to `output`. Throws UsageError.
  Session(const Program& program, Engine& engine, const RunOptions& options, std::FILE* output);

  /// Carries out the model's commands. An error stop is explained on standard error.
  ExitStatus run();

  /// Of all runs together.
  std::int64_t blockEntries() const { return blockEntries_; }

  // --- For commands, blocks and library procedures

  void start(const Deferred<std::int64_t>& count, bool reports);
  void continueRun();
  void step(std::int64_t entries);
  void conduct(const Deferred<Value>& experiment);
  void beginInteractiveCommand();
  void report();
  void print(std::string_view text);

  /// Keeps the code of a definition that was translated during the run.
  void keep(std::shared_ptr<const void> code) { keptCode_.push_back(std::move(code)); }

  const Value& tunedValue(std::size_t tunable) const { return tunedValues_[tunable]; }
  Stepper& stepper() { return stepper_; }
  DataStreams& dataStreams() { return dataStreams_; }

private:
  void performAll();
  bool simulate(std::optional<std::int64_t> entries);
  void flush();

  const RunOptions& options_;
  std::FILE* output_;
  std::vector<Value> tunedValues_;
  std::vector<std::shared_ptr<const void>> keptCode_;
  Simulation sim_;
  Stepper stepper_;
  DataStreams dataStreams_;
  bool reportsAtEnd_ = true;
  bool isConducting_ = false;
  std::int64_t blockEntries_ = 0;
};

} // namespace gpssc::runtime
