#include "runtime/study/findings.h"

#include "runtime/common/archive.h"
#include "runtime/formats/study_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace gpssc::runtime {

Findings::Findings(const Plan& plan, bool keepsValues)
    : plan_(plan), tally_(plan.points.size(), keepsValues), series_(plan.points.size()),
      batchMeans_(plan.points.size()) {}

void Findings::add(JobResult result) {
  const std::size_t point = plan_.pointOf(jobs_);
  const std::int64_t replication = plan_.replicationOf(jobs_);
  const bool hasFailed = result.ending.cause != Cause::Finished;
  if (hasFailed)
    failures_.push_back({point, replication, result.ending.message, plan_.optionsToRepeat(jobs_)});
  else if (replication == 1)
    series_[point] = std::move(result.series);

  // The tally lists every figure, and puts them in order.
  for (const Estimate& estimate : result.batchMeans) {
    result.measurements.push_back({estimate.key});
    if (!hasFailed)
      batchMeans_[point].emplace(estimate.key, estimate);
  }
  tally_.add(point, hasFailed ? nullptr : &result.measurements);
  blockEntries_ += result.blockEntries;
  ++jobs_;

  if (plan_.pointOf(jobs_) == 0 && !plan_.precisions.empty() &&
      replication >= std::min(Precision::leastReplications, plan_.replications))
    isPrecise_ = std::ranges::count_if(plan_.precisions, [&](const Precision& precision) {
                   return !isMet(precision);
                 }) == 0;
}

/// In the last report that has the figure, and at every point.
bool Findings::isMet(const Precision& precision) const {
  const std::vector<FigureKey>& keys = tally_.keys();
  std::optional<std::size_t> figure;
  for (std::size_t i = 0; i < keys.size(); ++i)
    if (precision.isOf(keys[i]) && (!figure || keys[i].report > keys[*figure].report))
      figure = i;
  // An entity that is seldom used may turn up late.
  const std::int64_t patience = std::min<std::int64_t>(100, plan_.replications);
  if (!figure && !keys.empty() && plan_.replicationOf(jobs_) > patience)
    precision.refuse(keys);
  for (std::size_t point = 0; figure && point < plan_.points.size(); ++point)
    if (!precision.isMetBy(tally_.estimate(point, *figure)))
      return false;
  return figure.has_value();
}

std::vector<Estimate> Findings::estimatesOf(std::size_t point,
                                            const std::vector<std::size_t>& order) const {
  std::vector<Estimate> estimates;
  estimates.reserve(order.size());
  for (const std::size_t figure : order) {
    const auto batched = batchMeans_[point].find(tally_.keys()[figure]);
    estimates.push_back(batched != batchMeans_[point].end() ? batched->second
                                                            : tally_.estimate(point, figure));
  }
  return estimates;
}

StudyReport Findings::report(Cause cause) const {
  StudyReport study{
      plan_.setup, plan_.parameters, {}, jobs_ / std::ssize(plan_.points), failures_, {}, cause};
  const std::vector<std::size_t> order = tally_.order();
  for (std::size_t point = 0; point < plan_.points.size(); ++point)
    study.points.push_back(
        {plan_.points[point], tally_.runs(point), estimatesOf(point, order), series_[point]});
  addRemarks(study);
  return study;
}

void Findings::addRemarks(StudyReport& study) const {
  std::vector<std::string>& remarks = study.remarks;
  for (const Precision& precision : plan_.precisions)
    if (study.cause == Cause::Finished)
      remarks.push_back(
          isMet(precision)
              ? fmt::format("{} is known to within {}.", precision.figure(), precision.width())
              : fmt::format("{} is NOT known to within {}: the cap of {} replications came "
                            "first. --replications sets the cap.",
                            precision.figure(), precision.width(), plan_.replications));
  if (!failures_.empty())
    remarks.push_back(
        fmt::format("{} of {} runs FAILED. The figures leave them out, and so may be biased.",
                    failures_.size(), jobs_));
  if (std::ranges::any_of(study.points, [](const StudyReport::Point& point) {
        return std::ranges::any_of(point.estimates, &Estimate::isCorrelated);
      }))
    remarks.emplace_back(
        "Some figures' batches are too correlated to trust their intervals. Lengthen "
        "the run or the warm-up, or take fewer batches.");
  if (plan_.replications == 1 && plan_.setup.batches == 0)
    remarks.emplace_back("One run gives no intervals; --replications N does.");
}

void Findings::writeValues(const StudyReport& study, const Program& program,
                           const Sink& sink) const {
  TableWriter table(Format::Csv,
                    withParameters(study, {{"point", Column::Number}},
                                   {{"replication", Column::Number},
                                    {"report", Column::Number},
                                    {"section", Column::Text},
                                    {"entity", Column::Text},
                                    {"detail", Column::Text},
                                    {"figure", Column::Text},
                                    {"value", Column::Number}}),
                    program, sink);
  table.begin("values");
  const std::vector<std::size_t> order = tally_.order();
  for (std::int64_t job = 0; job < jobs_; ++job) {
    const std::size_t point = plan_.pointOf(job);
    for (const std::size_t figure : order) {
      const FigureKey& key = tally_.keys()[figure];
      // Flows are counted only for the page.
      if (const std::optional<double> value = tally_.valueOf(job, figure);
          value && key.section != "flow")
        table.row(withValues(study.points[point], {static_cast<double>(point + 1)},
                             {static_cast<double>(plan_.replicationOf(job)),
                              static_cast<double>(key.report), key.section, key.entity, key.detail,
                              key.name, *value}));
    }
  }
}

void Findings::transfer(Archive& archive) {
  archive(jobs_, blockEntries_, isPrecise_, tally_, failures_, series_, batchMeans_);
}

} // namespace gpssc::runtime
