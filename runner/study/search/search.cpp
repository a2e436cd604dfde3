#include "runner/study/search/search.h"

#include "support/text.h"

#include <fmt/format.h>

namespace gpssc::runtime {

Search::Search(const Plan& plan)
    : plan_(plan), selection_(plan.points.size(), plan.criteria.size() - 1, plan.searchRounds) {}

bool Search::wants(std::int64_t job) const {
  const std::size_t point = plan_.pointOf(job);
  return isFresh(job) ? selection_[point].verdict == Selection::Verdict::Best
                      : selection_.wantsRuns(point);
}

void Search::add(std::int64_t job, const Tally& tally, bool hasFailed) {
  if (isFresh(job))
    return;
  const std::size_t point = plan_.pointOf(job);
  std::vector<Selection::Score> scores;
  for (const Criterion& criterion : plan_.criteria) {
    double value = missing;
    if (!hasFailed && !criterion.figure)
      value = estimate(criterion, point, tally).mean;
    else if (!hasFailed)
      value = tally.latest(criterion.figure->findIn(tally.keys()));
    scores.push_back({criterion.scoreOf(value), criterion.figure && (value == 0 || value == 1)});
  }
  selection_.add(point, scores);
}

Interval Search::estimate(const Criterion& criterion, std::size_t point, const Tally& tally) const {
  if (!criterion.figure)
    return {readNumber(plan_.points[point][criterion.parameter]).value_or(missing), 0};
  const std::optional<std::size_t> figure = criterion.figure->findIn(tally.keys());
  return figure ? tally.estimate(point, *figure).value : Interval{0, 0};
}

std::string Search::verdictOf(std::size_t point) const {
  const Selection::Candidate& candidate = selection_[point];
  switch (candidate.verdict) {
  case Selection::Verdict::Best:
    return "best";
  case Selection::Verdict::Worse:
    return selection_.isAsGoodAsBest(point) ? "as good as the best" : "worse";
  case Selection::Verdict::Infeasible:
    return (candidate.isClose ? "too near the limit of " : "breaks ") +
           plan_.criteria[candidate.cause].condition;
  case Selection::Verdict::Undefined:
    return "a run failed, or lacked a figure";
  default:
    return "undecided";
  }
}

void Search::describe(StudyReport& study, const Tally& tally) const {
  for (const Criterion& criterion : plan_.criteria)
    study.criteria.push_back(criterion.name);
  bool hasInfeasible = false;
  for (std::size_t point = 0; point < plan_.points.size(); ++point) {
    StudyReport::Point& own = study.points[point];
    own.verdict = verdictOf(point);
    hasInfeasible |= selection_[point].verdict == Selection::Verdict::Infeasible;
    own.searchRuns = selection_[point].runs;
    for (const Criterion& criterion : plan_.criteria)
      own.criteria.push_back(estimate(criterion, point, tally));
  }
  study.best = selection_.best();
  study.replications = study.best ? tally.runs(*study.best) : 0;
  if (study.best)
    addRemarks(study, *study.best);
  else if (selection_.isOver())
    study.remarks.emplace_back(hasInfeasible ? "NO point is feasible."
                                             : "NO point could be judged.");
}

void Search::addRemarks(StudyReport& study, std::size_t best) const {
  const std::vector<Interval>& found = study.points[best].criteria;
  std::vector<std::string> figures;
  figures.reserve(found.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    figures.push_back(
        fmt::format("{} {:.6g}{}", plan_.criteria[i].name, found[i].mean,
                    found[i].halfWidth > 0 ? fmt::format(" ± {:.2g}", found[i].halfWidth) : ""));
  study.remarks.push_back(
      fmt::format("The best is {}, with {}.", study.points[best].name, fmt::join(figures, ", ")));

  for (std::size_t i = 1; i < found.size(); ++i)
    if (const Criterion& limit = plan_.criteria[i];
        limit.scoreOf(found[i].mean) + found[i].halfWidth > 0)
      study.remarks.push_back("Its fresh runs do NOT confirm " + limit.condition +
                              ": their interval reaches past the limit.");

  std::vector<std::string> peers;
  std::vector<std::string> borderline;
  for (std::size_t point = 0; point < study.points.size(); ++point) {
    const Selection::Candidate& candidate = selection_[point];
    const Criterion& objective = plan_.criteria[0];
    if (selection_.isAsGoodAsBest(point))
      peers.push_back(study.points[point].name);
    else if (candidate.verdict == Selection::Verdict::Infeasible && candidate.isClose &&
             objective.scoreOf(study.points[point].criteria[0].mean) <=
                 objective.scoreOf(found[0].mean))
      borderline.push_back(study.points[point].name);
  }
  if (!peers.empty())
    study.remarks.push_back(
        fmt::format("It could not be told apart from {}.", fmt::join(peers, "; ")));
  if (!borderline.empty())
    study.remarks.push_back(fmt::format("No worse, but too near a limit to tell if feasible: {}.",
                                        fmt::join(borderline, "; ")));
}

} // namespace gpssc::runtime
