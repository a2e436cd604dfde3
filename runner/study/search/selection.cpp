#include "runner/study/search/selection.h"

#include "library/pinned_maths/elementary.h"

#include <algorithm>
#include <cmath>

namespace gpssc::runtime {
namespace {

constexpr double chanceOfError = 0.05;
constexpr std::int64_t roundsForRareEvent = 100;

bool isFeasible(const Selection::Candidate& candidate) {
  return std::ranges::count(candidate.isMet, 0) == 0;
}

} // namespace

Selection::Selection(std::size_t points, std::size_t constraints, std::int64_t mostRounds)
    : width_(constraints + 1), mostRounds_(mostRounds), candidates_(points),
      standings_(points * points) {
  const double chance = chanceOfError / static_cast<double>(points + constraints);
  spread_ = (firstRounds - 1) * (maths::pow(2 * chance, -2.0 / (firstRounds - 1)) - 1);
  for (Candidate& candidate : candidates_) {
    candidate.sums.resize(width_);
    candidate.spreads.resize(width_);
    candidate.isMet.resize(constraints);
  }
}

void Selection::add(std::size_t point, std::span<const Score> scores) {
  Candidate& candidate = candidates_[point];
  ++candidate.runs;
  candidate.awaitsRareEvent = false;
  for (std::size_t i = 0; i < width_; ++i) {
    if (candidate.runs <= firstRounds)
      candidate.first.push_back(scores[i].value);
    candidate.spreads[i].add(scores[i].value);
    candidate.awaitsRareEvent |= i > 0 && scores[i].isAllOrNothing &&
                                 candidate.spreads[i].deviation() == 0 &&
                                 candidate.runs < std::min(roundsForRareEvent, mostRounds_);
    candidate.sums[i] += scores[i].value;
    if (std::isnan(candidate.sums[i]))
      candidate.verdict = Verdict::Undefined;
  }
}

// The papers leave it to the user to say what difference is too small to matter. Here it is the
// least that can be resolved in the rounds allowed or, if that is more, half of what the first
// rounds showed, so that a clear case is settled early.
template <class First>
Selection::Judgement Selection::judge(double sum, std::int64_t runs, First first,
                                      double laterDeviation) const {
  Moments moments;
  for (std::size_t round = 0; round < firstRounds; ++round)
    moments.add(first(round));
  const double deviation = moments.deviation() > 0 ? moments.deviation() : laterDeviation;
  const auto count = static_cast<double>(runs);
  const double tolerance =
      std::max(deviation * std::sqrt(spread_ / static_cast<double>(mostRounds_)),
               std::abs(moments.interval().mean) / 2);
  if (deviation > 0 && runs < mostRounds_ &&
      std::abs(sum) < (spread_ * deviation * deviation / tolerance - tolerance * count) / 2)
    return {};
  return {sum < 0   ? Side::Below
          : sum > 0 ? Side::Above
                    : Side::Level,
          std::abs(sum) <= 2 * deviation * std::sqrt(count)};
}

void Selection::checkFeasibility(Candidate& candidate) const {
  for (std::size_t i = 1; i < width_ && candidate.verdict == Verdict::Open; ++i) {
    if (candidate.isMet[i - 1] != 0)
      continue;
    const auto [side, isClose] = judge(
        candidate.sums[i], candidate.runs,
        [&](std::size_t round) { return candidate.first[round * width_ + i]; },
        candidate.spreads[i].deviation());
    if (side != Side::Above && candidate.awaitsRareEvent)
      continue;
    candidate.isMet[i - 1] = side == Side::Below || side == Side::Level ? 1 : 0;
    if (side == Side::Above) {
      candidate.verdict = Verdict::Infeasible;
      candidate.isClose = isClose;
      candidate.cause = i;
    }
  }
}

void Selection::compare(std::size_t a, std::size_t b) {
  const Candidate& one = candidates_[a];
  const Candidate& other = candidates_[b];
  const auto [side, isClose] = standing(a, b) = judge(
      one.sums[0] - other.sums[0], one.runs,
      [&](std::size_t round) { return one.first[round * width_] - other.first[round * width_]; },
      0);
  standing(b, a) = {side == Side::Below   ? Side::Above
                    : side == Side::Above ? Side::Below
                                          : side,
                    isClose};
}

/// Of two that are level, the one with more to spare on the first constraint wins.
bool Selection::beats(std::size_t a, std::size_t b) const {
  const Side side = standings_[a * candidates_.size() + b].side;
  const auto rank = [&](std::size_t point) {
    return std::pair(width_ > 1 ? candidates_[point].sums[1] : 0, point);
  };
  return candidates_[a].verdict == Verdict::Open && isFeasible(candidates_[a]) &&
         (side == Side::Below ||
          (side == Side::Level && isFeasible(candidates_[b]) && rank(a) < rank(b)));
}

std::vector<std::size_t> Selection::openPoints() const {
  std::vector<std::size_t> points;
  for (std::size_t point = 0; point < candidates_.size(); ++point)
    if (candidates_[point].verdict == Verdict::Open)
      points.push_back(point);
  return points;
}

void Selection::endRound() {
  std::vector<std::size_t> points = openPoints();
  if (points.empty() || candidates_[points[0]].runs < firstRounds)
    return;
  for (const std::size_t point : points)
    checkFeasibility(candidates_[point]);

  points = openPoints();
  for (const std::size_t a : points)
    for (const std::size_t b : points)
      if (a < b && standing(a, b).side == Side::Open)
        compare(a, b);
  for (const std::size_t loser : points) {
    for (const std::size_t winner : points) {
      Candidate& candidate = candidates_[loser];
      if (!beats(winner, loser) || (candidate.verdict == Verdict::Worse && !candidate.isClose))
        continue;
      candidate.verdict = Verdict::Worse;
      candidate.isClose = standing(winner, loser).isClose;
      candidate.cause = winner;
    }
  }

  points = openPoints();
  for (const std::size_t point : points) {
    Candidate& candidate = candidates_[point];
    candidate.isResting =
        isFeasible(candidate) && std::ranges::all_of(points, [&](std::size_t other) {
          return other == point || standing(point, other).side == Side::Above;
        });
    if (candidate.isResting && points.size() == 1)
      candidate.verdict = Verdict::Best;
  }
}

bool Selection::isOver() const {
  return std::ranges::count(candidates_, Verdict::Open, &Candidate::verdict) == 0;
}

std::optional<std::size_t> Selection::best() const {
  const auto found = std::ranges::find(candidates_, Verdict::Best, &Candidate::verdict);
  return found != candidates_.end() ? std::optional(found - candidates_.begin()) : std::nullopt;
}

bool Selection::isAsGoodAsBest(std::size_t point) const {
  const Candidate& candidate = candidates_[point];
  return candidate.verdict == Verdict::Worse && candidate.isClose &&
         (candidates_[candidate.cause].verdict == Verdict::Best || isAsGoodAsBest(candidate.cause));
}

} // namespace gpssc::runtime
