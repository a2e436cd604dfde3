#include "runtime/control/session.h"

#include "runtime/checkpoint/simulation_state.h"
#include "runtime/control/tunables.h"
#include "runtime/core/error_stop.h"
#include "runtime/core/scheduler.h"
#include "runtime/diagnosis/messages.h"
#include "runtime/diagnosis/runaway.h"

#include <utility>

namespace gpssc::runtime {

Session::Session(const Program& program, Engine& engine, RunSetup setup, Host& host)
    : setup_(std::move(setup)), host_(host), tunedValues_(tunedValues(program, setup_.definitions)),
      supervisor_(program, setup_, host), sim_(program, engine, setup_.random, supervisor_, *this),
      dataStreams_(setup_.dataDirectory, setup_.defersFiles, setup_.reservedFiles),
      holdsAtStart_(setup_.holdsAtStart) {
  supervisor_.watch(sim_);
  dataStreams_.serve(program, setup_.modelFolder);
  dataStreams_.countWork = [this](std::int64_t bytes) { sim_.countWork(bytes); };
  dataStreams_.warn = [this](std::optional<Problem> problem, const std::string& message) {
    if (problem)
      supervisor_.warn(*problem, message.c_str());
    else
      host_.note("warning: " + message + '\n');
  };
}

Ending Session::run() {
  Ending ending = attempt([&] {
    performCommands();
    sim_.site = sim_.procedureSite = 0;
    supervisor_.endSession();
    dataStreams_.closeAll();
  });
  // Half a run's changes must not replace a whole file.
  ending.explanation += dataStreams_.describeOpenFiles();
  return ending;
}

Ending Session::attempt(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Deadlock& stop) {
    return {Cause::Error, stop.what(), describeErrorStop(sim_, stop.what()) + describeWaits(sim_)};
  } catch (const Stall& stall) {
    return {Cause::Error, stall.what(), stall.explanation};
  } catch (const ErrorStop& stop) {
    const std::string message = messageOf(sim_, stop);
    return {Cause::Error, message,
            describeErrorStop(sim_, message) + supervisor_.blameWarmup(message)};
  } catch (const Halt& halt) {
    return halt.cause == Cause::Memory ? explainMemory(sim_, "has reached --max-memory")
                                       : Ending{halt.cause};
  } catch (const std::bad_alloc&) {
    return explainMemory(sim_, "ran out of memory");
  }
}

bool Session::hasCommandsLeft() const {
  const bool suppliesStart = setup_.start && sim_.program.startCount == 0;
  return nextCommand_ < sim_.program.commandCount + (suppliesStart ? 1 : 0);
}

void Session::performCommands() {
  try {
    if (std::exchange(resumesRun_, false))
      finishRun();
    while (hasCommandsLeft()) {
      if (const std::uint32_t command = nextCommand_++; command < sim_.program.commandCount) {
        sim_.engine.perform(sim_, command);
      } else {
        sim_.site = 0;
        start({}, true);
      }
    }
  } catch (const EndOfCommands&) {
    nextCommand_ = sim_.program.commandCount + 1;
  }
}

void Session::recover() {
  sim_.recover();
  supervisor_.takeMover();
  if (std::exchange(isConducting_, false))
    host_.note("note: the experiment is abandoned; continue finishes only its current run\n");
}

void Session::hold(const char* command) {
  host_.note("held before the first " + std::string(command) + '\n');
  throw Halt{Cause::Held};
}

void Session::start(const Deferred<std::int64_t>& count, bool reports) {
  const bool isOwn = !isConducting_ && (sim_.site != 0 || !count);
  sim_.terminationCount = setup_.start && isOwn ? *setup_.start : count(sim_);
  if (sim_.terminationCount <= 0)
    fail("the termination count must be positive, but it is {}", sim_.terminationCount);
  reportsAtEnd_ = reports;
  if (isOwn && std::exchange(holdsAtStart_, false)) {
    prime(sim_);
    hold("START");
  }
  runTo({});
}

void Session::runTo(Goal goal) {
  const bool isForPrompt = promptGoal_ && !goal.isSet();
  goal_ = isForPrompt ? *promptGoal_ : std::move(goal);
  if (finishRun() != Outcome::CountUsedUp && isForPrompt)
    throw Halt{Cause::Held};
}

Outcome Session::finishRun() {
  const Outcome outcome = simulate();
  if (outcome == Outcome::AtStopCondition)
    host_.note(describeHalt(sim_, "a STOP condition", sim_.active));
  else if (outcome == Outcome::AtGoal && goal_.time)
    host_.note(describeHalt(sim_, "UNTIL", nullptr));
  else if (outcome == Outcome::AtGoal)
    host_.note(describeHalt(sim_, goal_.entries ? "STEP" : "WHEN", sim_.active));
  else if (reportsAtEnd_)
    host_.report(collectReport());
  return outcome;
}

Outcome Session::simulate() {
  const SiteId command = sim_.site;
  const SiteId statement = std::exchange(sim_.procedureSite, 0);
  prime(sim_);
  supervisor_.beginRun();

  Transaction* const mover = supervisor_.takeMover();
  Outcome outcome = Outcome::CountUsedUp;
  if (sim_.features.has(Feature::Stepwise)) {
    outcome = stepper_.run(sim_, goal_, mover);
  } else {
    for (Step step = mover != nullptr ? mover->next : stopped; step != stopped;)
      step = sim_.engine.attempt(sim_, *sim_.active, step);
    sim_.engine.run(sim_);
  }

  supervisor_.endRun();
  sim_.site = command;
  sim_.procedureSite = statement;
  return outcome;
}

void Session::conduct(const Deferred<Value>& experiment) {
  if (sim_.site != 0 && std::exchange(holdsAtStart_, false)) {
    --nextCommand_;
    hold("CONDUCT");
  }
  if (std::exchange(isConducting_, true))
    fail("an experiment cannot CONDUCT another");
  experiment(sim_);
  isConducting_ = false;
}

void Session::beginInteractiveCommand() {
  if (!isConducting_ || sim_.isMoving || (sim_.site != 0 && sim_.site < sim_.blocks.size()))
    fail("DoCommand works only in an experiment, and not while transactions are moving");
  prime(sim_);
}

Report Session::collectReport(std::string_view whyPartial) {
  sim_.settleBlockCounts();
  Report report = runtime::collectReport(sim_);
  report.whyPartial = whyPartial;
  supervisor_.complete(report);
  return report;
}

std::int64_t Session::keepsCodeFor(std::int64_t number) {
  std::int64_t& noted = numbersDefined_[nextCommand_];
  return isRecalling_ ? noted : noted = number;
}

void Session::recallCode() {
  const std::uint32_t next = nextCommand_;
  isRecalling_ = true;
  for (const auto& [following, number] : numbersDefined_) {
    nextCommand_ = following;
    sim_.engine.perform(sim_, following - 1);
  }
  isRecalling_ = false;
  nextCommand_ = next;
  sim_.site = 0;
}

void Session::transfer(Archive& archive) {
  archive(nextCommand_, numbersDefined_, goal_.entries, goal_.ignoresCount, reportsAtEnd_);
  transferSimulation(archive, sim_, supervisor_.mover(), [&] { recallCode(); });
  archive(supervisor_, stepper_, dataStreams_);
  resumesRun_ = archive.isReading();
}

} // namespace gpssc::runtime
