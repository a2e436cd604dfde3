#include "runtime/control/session.h"

#include "runtime/control/messages.h"
#include "runtime/core/error_stop.h"
#include "runtime/core/scheduler.h"
#include "runtime/report/text_report.h"

#include <cerrno>
#include <cstring>
#include <utility>

namespace gpssc::runtime {
namespace {

std::int64_t countEntries(const Simulation& sim) {
  std::int64_t entries = 0;
  for (const Block& block : sim.blocks)
    entries += block.entries;
  return entries;
}

} // namespace

Session::Session(const Program& program, Engine& engine, const RunOptions& options,
                 std::FILE* output)
    : options_(options), output_(output), tunedValues_(applyOptions(program, options)),
      sim_(program, engine, *this), dataStreams_(options.dataDirectory, options.savesFiles) {
  sim_.onTracedEntry = writeTrace;
}

ExitStatus Session::run() {
  try {
    performAll();
    sim_.site = sim_.procedureSite = 0;
    dataStreams_.closeAll();
    flush();
    return Done;
  } catch (const ErrorStop& stop) {
    flush();
    writeErrorStop(sim_, stop.what());
  } catch (const std::bad_alloc&) {
    flush();
    writeErrorStop(sim_, "the simulation ran out of memory");
  }
  // Half a run's changes must not replace a whole file.
  for (const std::string& file : dataStreams_.changedFiles())
    std::fprintf(stderr, "note: the data file '%s' was still open, and is left as it was\n",
                 file.c_str());
  return Stopped;
}

void Session::performAll() {
  try {
    for (std::uint32_t command = 0; command < sim_.program.commandCount; ++command)
      sim_.engine.perform(sim_, command);
    if (options_.start && sim_.program.startCount == 0) {
      sim_.site = 0;
      start(*options_.start, true);
    }
  } catch (const EndOfCommands&) {
    return;
  }
}

void Session::start(const Deferred<std::int64_t>& count, bool reports) {
  sim_.terminationCount = options_.start && !isConducting_ ? *options_.start : count(sim_);
  if (sim_.terminationCount <= 0)
    fail("the termination count must be positive, but it is %ld", sim_.terminationCount);
  reportsAtEnd_ = reports;
  continueRun();
}

void Session::continueRun() {
  if (!simulate(std::nullopt))
    writeHalt(sim_, "a STOP condition");
  else if (reportsAtEnd_)
    report();
}

void Session::step(std::int64_t entries) {
  writeHalt(sim_, simulate(entries) ? "STEP" : "a STOP condition");
}

/// False if a stop condition ended the run.
bool Session::simulate(std::optional<std::int64_t> entries) {
  flush();
  const SiteId command = sim_.site;
  const SiteId statement = std::exchange(sim_.procedureSite, 0);
  blockEntries_ -= countEntries(sim_);

  prime(sim_);
  sim_.isMoving = true;
  bool finished = true;
  if (sim_.features.has(Feature::Stepwise))
    finished = stepper_.run(sim_, entries);
  else
    sim_.engine.run(sim_);

  sim_.isMoving = false;
  sim_.settleBlockCounts();
  blockEntries_ += countEntries(sim_);
  sim_.site = command;
  sim_.procedureSite = statement;
  return finished;
}

void Session::conduct(const Deferred<Value>& experiment) {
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

void Session::report() {
  writeTextReport(collectReport(sim_), [&](std::string_view text) { print(text); });
}

void Session::print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), output_);
}

void Session::flush() {
  if (std::fflush(output_) != 0 || std::ferror(output_) != 0)
    throw UsageError(std::string("cannot write the report: ") + std::strerror(errno));
}

} // namespace gpssc::runtime
