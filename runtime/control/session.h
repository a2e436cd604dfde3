// One run of a model's commands: the simulation, and everything outside it that they touch.
//
// The commands are a list with a cursor, and at most one run is under way. So a session that is
// saved in a pause needs only that cursor and that run's goal to go on.
#pragma once

#include "runtime/control/stepper.h"
#include "runtime/control/supervisor.h"
#include "runtime/library/data_streams.h"

namespace gpssc::runtime {

/// Thrown by HALT and EXIT.
struct EndOfCommands {};

class Session {
public:
  /// Throws UsageError.
  Session(const Program& program, Engine& engine, RunSetup setup, Host& host);

  /// Carries out the commands that are left, and closes the data streams.
  Ending run();

  /// Carries out `work`, and says how an exception ended it, if one did.
  Ending attempt(const std::function<void()>& work);
  void performCommands();
  bool hasCommandsLeft() const;
  /// Makes the session fit to go on after `attempt` has failed. It needs all features.
  void recover();

  /// For a host with a prompt. From now on, a run with no goal of its own has this one, and throws
  /// a Halt there or at a stop condition. The remaining commands then wait.
  void haltAt(Goal goal) { promptGoal_ = std::move(goal); }

  /// Writing needs a pause, and reading a session that has not run.
  void transfer(Archive& archive);

  Report collectReport(std::string_view whyPartial = "");
  Simulation& simulation() { return sim_; }
  Supervisor& supervisor() { return supervisor_; }

  // --- For commands, blocks and library procedures

  void start(const Deferred<std::int64_t>& count, bool reports);
  void runTo(Goal goal);
  void conduct(const Deferred<Value>& experiment);
  void beginInteractiveCommand();

  /// Keeps the code of a definition that was translated during the run.
  void keep(std::shared_ptr<const void> code) { keptCode_.push_back(std::move(code)); }

  /// While a checkpoint is read, commands that keep code are carried out again, for that alone.
  bool isRecalling() const { return isRecalling_; }
  /// For such a command: notes the number that it defines, or recalls it.
  std::int64_t keepsCodeFor(std::int64_t number);

  const Value& tunedValue(std::size_t tunable) const { return tunedValues_[tunable]; }
  Host& host() { return host_; }
  Stepper& stepper() { return stepper_; }
  DataStreams& dataStreams() {
    sim_.checkNotPeeking("uses a data stream");
    return dataStreams_;
  }

private:
  Outcome finishRun();
  Outcome simulate();
  [[noreturn]] void hold(const char* command);
  void recallCode();

  const RunSetup setup_;
  Host& host_;
  std::vector<Value> tunedValues_;
  std::vector<std::shared_ptr<const void>> keptCode_;
  Supervisor supervisor_;
  Simulation sim_;
  Stepper stepper_;
  DataStreams dataStreams_;

  std::uint32_t nextCommand_ = 0; ///< The START that --start supplies comes after the model's own.
  std::map<std::uint32_t, std::int64_t> numbersDefined_; ///< By the command after each definition.
  Goal goal_;
  std::optional<Goal> promptGoal_;
  bool reportsAtEnd_ = true;
  bool resumesRun_ = false;
  bool holdsAtStart_;
  bool isConducting_ = false;
  bool isRecalling_ = false;
};

} // namespace gpssc::runtime
