// A study's search for its best point: which jobs it wants, and what it has to say.
//
// The first replications go to the selection. The winner then has fresh ones, numbered from where
// those could have ended, because the runs that chose it flatter it.
#pragma once

#include "runner/formats/study_report.h"
#include "runner/study/plan.h"
#include "runner/study/search/selection.h"
#include "runner/study/tally.h"

namespace gpssc::runtime {

class Search {
public:
  explicit Search(const Plan& plan);

  bool wants(std::int64_t job) const;
  /// Whether that is not yet known.
  bool mustWait(std::int64_t job) const { return isFresh(job) && !selection_.isOver(); }
  bool isFirstFresh(std::int64_t job) const {
    return plan_.replicationOf(job) == plan_.searchRounds + 1;
  }

  /// Just after the tally has had the job. Throws UsageError if a criterion is of no figure.
  void add(std::int64_t job, const Tally& tally, bool hasFailed);
  void endRound() { selection_.endRound(); }
  bool hasFoundNone() const { return selection_.isOver() && !selection_.best(); }

  void describe(StudyReport& study, const Tally& tally) const;
  void transfer(Archive& archive) { archive(selection_); }

private:
  bool isFresh(std::int64_t job) const { return plan_.replicationOf(job) > plan_.searchRounds; }
  Interval estimate(const Criterion& criterion, std::size_t point, const Tally& tally) const;
  std::string verdictOf(std::size_t point) const;
  void addRemarks(StudyReport& study, std::size_t best) const;

  const Plan& plan_;
  Selection selection_;
};

} // namespace gpssc::runtime
