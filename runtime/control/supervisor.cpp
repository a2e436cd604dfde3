#include "runtime/control/supervisor.h"

#include "runtime/common/archive.h"
#include "runtime/diagnosis/messages.h"
#include "runtime/entities/inventory.h"

#include <algorithm>

namespace gpssc::runtime {
namespace {

/// Runs shorter than this keep GPSS World's very sums, and so its digits.
constexpr std::int64_t movesBetweenSettlings = std::int64_t{1} << 25;

} // namespace

Supervisor::Supervisor(const Program& program, const RunSetup& setup, Host& host)
    : setup_(setup), host_(host), isWarmingUp_(setup.warmup.has_value()),
      stallDetector_(setup.stallLimit),
      plots_(setup.samplesPlots ? program.plots : Span<const char*>()) {
  if (setup.batches != 0)
    batchMeans_.emplace(setup.batches);
}

void Supervisor::watch(Simulation& sim) {
  sim_ = &sim;
  sim.countsJumps = setup_.countsJumps;
}

void Supervisor::beginRun() {
  sim_->isMoving = true;
  schedulePause(moves());
  host_.poll(true);
}

void Supervisor::endRun() {
  sim_->isMoving = false;
  stallDetector_.restart();
  sim_->settleBlockCounts();
  noteOverlap();
}

Transaction* Supervisor::takeMover() {
  isMoveCounted_ = false;
  return std::exchange(mover_, nullptr);
}

void Supervisor::schedulePause(std::int64_t movesMade) {
  sim_->watchesClock = isWarmingUp_ || !plots_.empty();
  nextPause_ = (movesMade | (setup_.movesBetweenPolls - 1)) + 1;
  if (sim_->watchesClock)
    nextPause_ = movesMade + 1;
  else if (batchMeans_)
    nextPause_ = std::min(nextPause_, std::max(batchMeans_->nextSample(), movesMade + 1));
  sim_->movesUntilPause = nextPause_ - movesMade;
}

void Supervisor::pause(Transaction* mover) {
  const std::int64_t movesMade = nextPause_;
  if (movesMade % movesBetweenSettlings == 0)
    sim_->settleStatistics();
  if (batchMeans_ && !isWarmingUp_ && movesMade >= batchMeans_->nextSample())
    batchMeans_->sample(*sim_, movesMade);
  schedulePause(movesMade);
  if ((movesMade & (setup_.movesBetweenPolls - 1)) != 0)
    return;

  mover_ = mover;
  isMoveCounted_ = mover == nullptr;
  stallDetector_.count(*sim_, setup_.movesBetweenPolls);
  noteOverlap();
  host_.poll(true);
  takeMover();
}

void Supervisor::interject() {
  if (sim_->procedureSite != 0)
    stallDetector_.count(*sim_, Simulation::turnsBetweenInterjections);
  host_.poll(false);
}

void Supervisor::clockWillReach(double time) {
  Clock& clock = sim_->clock;
  plots_.sample(*sim_);
  if (isWarmingUp_ && setup_.warmup && time > *setup_.warmup) {
    // Integration may have taken the clock past the time, but no entity has changed since.
    const double now = clock.now();
    clock.set(*setup_.warmup);
    reset();
    clock.set(std::max(now, *setup_.warmup));
    isWarmingUp_ = false;
  }
}

void Supervisor::traced(const Transaction& x) {
  host_.note(sim_->program.tracesAll ? traceRecord(*sim_, x) : describeEntry(*sim_, x));
}

void Supervisor::sawOddShare(BlockNumber block, double share) {
  if ((share == 1 || setup_.random.generator != Generator::Modern) &&
      !std::exchange(hasNotedShare_, true))
    host_.note(describeOddShare(sim_->program, block, share));
}

void Supervisor::noteOverlap() {
  const std::int64_t stream = sim_->inventory.randomness.firstToOverlap;
  if (stream != 0 && !std::exchange(hasNotedOverlap_, true))
    host_.note("note: " + describeOverlap(stream) + '\n');
}

std::int64_t Supervisor::blockEntries() {
  sim_->settleBlockCounts();
  std::int64_t entries = earlierEntries_;
  for (const Block& block : sim_->blocks)
    entries += block.entries - block.residentsAtReset;
  return entries;
}

void Supervisor::reset() {
  earlierEntries_ = blockEntries();
  sim_->reset();
  if (batchMeans_)
    batchMeans_->restart(moves());
}

void Supervisor::clear(bool valuesToo) {
  earlierEntries_ = blockEntries();
  sim_->clear(valuesToo);
  nextPause_ = sim_->movesUntilPause = 0;
  isWarmingUp_ = setup_.warmup.has_value();
  plots_.clear();
  if (batchMeans_)
    batchMeans_->restart(0);
}

void Supervisor::checkWarmedUp() const {
  if (isWarmingUp_ && moves() != 0)
    fail("the run has ended at clock %g, within the warm-up; lengthen it or shorten --warmup",
         sim_->clock.now());
}

void Supervisor::complete(Report& report) {
  if (report.whyPartial.empty())
    checkWarmedUp();
  else if (isWarmingUp_)
    report.whyPartial += " within the warm-up";
  noteOverlap();
  report.series = plots_.series(*sim_);
  for (const Series& series : report.series)
    if (series.points.empty())
      host_.note("warning: the plot of " + series.expression + " is empty: " + series.error + '\n');
  if (batchMeans_ && !isWarmingUp_)
    report.batchMeans = batchMeans_->estimate(*sim_);
}

void Supervisor::transfer(Archive& archive) {
  const std::int64_t movesMade = archive.pass(moves() - (isMoveCounted_ ? 1 : 0));
  archive(isWarmingUp_, hasNotedOverlap_, earlierEntries_, stallDetector_, plots_);
  if (batchMeans_)
    archive(*batchMeans_);
  if (archive.isReading())
    schedulePause(movesMade);
}

} // namespace gpssc::runtime
