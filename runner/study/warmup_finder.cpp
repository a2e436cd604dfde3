#include "runner/study/warmup_finder.h"

#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

constexpr std::size_t batchSize = 5;
/// The rule sees only the mean, and some runs take longer to settle.
constexpr double margin = 1.5;

/// How many of the first half of the values to drop, for the rest's mean to be known best.
std::size_t truncationOf(const std::vector<double>& values) {
  std::size_t best = 0;
  double least = never;
  Moments rest;
  for (std::size_t i = values.size(); i-- > 0;) {
    rest.add(values[i]);
    const auto count = static_cast<double>(rest.count());
    const double error = rest.deviation() * rest.deviation() * (count - 1) / (count * count);
    if (2 * i <= values.size() && error <= least) {
      least = error;
      best = i;
    }
  }
  return best;
}

/// Whether the last quarter of the runs differs from the third by more than chance.
bool drifts(const std::vector<Trajectory>& runs, double end) {
  Moments changes;
  Moments levels;
  for (const Trajectory& run : runs) {
    Moments quarters[2];
    for (std::size_t i = 0; i < run.samples.size(); ++i)
      if (const double share = run.spacing * static_cast<double>(i) / end;
          share >= 0.5 && share < 1)
        quarters[share < 0.75 ? 0 : 1].add(run.samples[i]);
    changes.add(quarters[1].interval().mean - quarters[0].interval().mean);
    levels.add(quarters[0].interval().mean);
  }
  return std::abs(changes.interval().mean) >
         std::max(1.5 * changes.interval().halfWidth, 0.02 * levels.interval().mean);
}

struct Settling {
  double time;
  double end;
  bool isSettled;
};

Settling settlingOf(const std::vector<Trajectory>& runs) {
  MeanTrajectory mean;
  for (const Trajectory& run : runs)
    mean.add(run);
  const std::vector<MeanPlot::Point> points = mean.points(2 * std::ssize(runs));
  std::vector<double> batches(points.size() / batchSize);
  if (batches.size() < 4)
    return {0, 0, false};
  for (std::size_t i = 0; i < batches.size() * batchSize; ++i)
    batches[i / batchSize] += points[i].value.mean;
  const std::size_t dropped = truncationOf(batches);
  const double end = points.back().time;
  return {margin * points[dropped * batchSize].time, end,
          10 * dropped < 4 * batches.size() || !drifts(runs, end)};
}

} // namespace

RunOptions WarmupFinder::optionsFor(const RunOptions& options, const Plan& plan) {
  RunOptions pilot;
  pilot.setup = options.setup;
  pilot.setup.batches = 0;
  pilot.setup.periods.reset();
  pilot.setup.measuresLoad = true;
  pilot.seed = options.seed;
  pilot.sweeps = options.sweeps;
  pilot.scenariosFile = options.scenariosFile;
  pilot.loads = options.loads;
  pilot.inputs = options.inputs;
  pilot.threads = options.threads;
  pilot.replications = std::clamp<std::int64_t>(100 / std::ssize(plan.points), 5, 20);
  pilot.isSuccessorReady = options.isSuccessorReady;
  return pilot;
}

std::optional<Job> WarmupFinder::take() {
  if (stopCause())
    return std::nullopt;
  const std::scoped_lock lock(mutex_);
  while (loads_.contains(nextJob_))
    ++nextJob_;
  return nextJob_ < pilot_.jobCount() ? std::optional(Job{nextJob_++}) : std::nullopt;
}

void WarmupFinder::deliver(JobResult result) {
  const std::scoped_lock lock(mutex_);
  if (result.ending.cause == Cause::Finished && !result.trajectories.empty())
    loads_[result.job] = std::move(result.trajectories.back());
  else if (result.ending.cause != Cause::Error && result.ending.cause != Cause::Finished)
    cause = cause.value_or(result.ending.cause);
}

std::optional<Cause> WarmupFinder::stopCause() {
  const std::scoped_lock lock(mutex_);
  if (!cause)
    cause = options_.isSuccessorReady() ? Cause::Handover : limits_.reachedOutside();
  return cause ? std::optional(Cause::Interrupt) : std::nullopt;
}

WarmupChoice WarmupFinder::choose() const {
  std::vector<std::vector<Trajectory>> runs(pilot_.points.size());
  for (const auto& [job, load] : loads_)
    runs[pilot_.pointOf(job)].push_back(load);

  double time = 0;
  double end = never;
  std::vector<std::string> unsettled;
  for (std::size_t point = 0; point < runs.size(); ++point) {
    const Settling settling = settlingOf(runs[point]);
    end = runs[point].empty() ? end : std::min(end, settling.end);
    if (settling.isSettled)
      time = std::max(time, settling.time);
    else
      unsettled.push_back(pilot_.nameOf(point));
  }
  if (end == never)
    return {0, "No warm-up was found, because the pilot runs FAILED."};
  const bool noneSettles = unsettled.size() == runs.size();
  time = readNumber(fmt::format("{:.2g}", noneSettles ? end / 2 : std::min(time, 0.6 * end)))
             .value_or(0);

  if (noneSettles)
    return {time, fmt::format("The model does NOT settle: it was still filling or draining at the "
                              "end. The warm-up is {}, half of the run; lengthen the run, or look "
                              "for an overload.",
                              time)};
  std::string remark = fmt::format("The warm-up is {}, found by MSER-5 from {} pilot runs.", time,
                                   pilot_.jobCount());
  if (const std::size_t count = unsettled.size(); count > 0) {
    unsettled.resize(std::min<std::size_t>(count, 5));
    remark += fmt::format(" The model does NOT settle at {}{}.", fmt::join(unsettled, "; "),
                          count > 5 ? fmt::format(", or at {} more points", count - 5) : "");
  }
  return {time, remark};
}

} // namespace gpssc::runtime
