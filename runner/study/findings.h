// What a study has found so far: its finished jobs, taken in order.
#pragma once

#include "runner/formats/format.h"
#include "runner/formats/study_report.h"
#include "runner/study/plan.h"
#include "runner/study/tally.h"

namespace gpssc::runtime {

class Findings {
public:
  Findings(const Plan& plan, bool keepsValues);

  /// Of the job whose number is jobs(). Throws UsageError if a precision is of no figure.
  void add(JobResult result);

  std::int64_t jobs() const { return jobs_; }
  std::int64_t blockEntries() const { return blockEntries_; }
  std::int64_t failures() const;
  /// Its first replication ran out of memory, so the others are not worth running.
  bool isOverloaded(std::size_t point) const { return overloaded_.contains(point); }

  bool isComplete() const { return isPrecise_ || jobs_ >= plan_.jobCount(); }
  bool lacksPrecision() const { return !plan_.precisions.empty() && !isPrecise_; }

  /// It refers to these findings.
  StudyReport report(Cause cause) const;
  /// Each job's figures, as CSV.
  void writeValues(const StudyReport& study, const Program& program, const Sink& sink) const;

  void transfer(Archive& archive);

private:
  bool isMet(const Precision& precision, bool needsTrust = true) const;
  Estimate estimateOf(std::size_t point, std::size_t figure) const;
  bool isGrowing(std::size_t point, const FigureKey& key) const;
  void addRemarks(StudyReport& study) const;

  const Plan& plan_;
  std::int64_t jobs_ = 0;
  std::int64_t blockEntries_ = 0;
  bool isPrecise_ = false;
  /// It began in a release that left some names and matrices out. They stay out, or they would be
  /// of only the later replications.
  bool isFromVersion1_ = false;
  Tally tally_;
  std::vector<Failure> failures_;
  std::set<std::size_t> overloaded_;
  // By point.
  std::vector<std::map<FigureKey, std::int64_t>> growing_; ///< In how many runs, by entity.
  std::vector<std::vector<Series>> series_;
  std::vector<std::map<FigureKey, Estimate>> batchMeans_;
};

} // namespace gpssc::runtime
