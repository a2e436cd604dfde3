// Chooses the best feasible point, a round of replications at a time.
//
// It is the simultaneous procedure of Healey, Andradóttir and Kim (2014), over Kim and Nelson's
// (2001) test: a running sum is judged once it leaves a triangle about 0, whose size comes from the
// variance of the first rounds. Each constraint has such a sum, and so has the difference between
// each two points, which share their random numbers. A point goes when it breaks a constraint, or
// is worse than one that is known to keep them all.
#pragma once

#include <span>

#include "runner/study/tally.h"

namespace gpssc::runtime {

class Selection {
public:
  static constexpr std::int64_t firstRounds = 10;
  static constexpr std::int64_t defaultMostRounds = 1000;
  static constexpr std::size_t mostPoints = 1000;

  enum class Verdict : std::uint8_t { Open, Best, Worse, Infeasible, Undefined };

  struct Candidate {
    Verdict verdict = Verdict::Open;
    bool isResting = false; ///< It is feasible, and worse than all whose feasibility is open.
    bool awaitsRareEvent = false;
    /// The verdict, or the constraint or point that it rests on, was within the noise.
    bool isClose = false;
    std::size_t cause = 0; ///< That constraint, counted from 1, or that point.
    std::int64_t runs = 0;
    std::vector<double> first; ///< The scores of the first rounds, one after another.
    std::vector<double> sums;
    std::vector<Moments> spreads;
    std::vector<std::uint8_t> isMet;

    void transfer(Archive& archive) {
      archive(verdict, isResting, awaitsRareEvent, isClose, cause, runs, first, sums, spreads,
              isMet);
    }
  };

  struct Score {
    double value;
    bool isAllOrNothing; ///< The figure was 0 or 1, as that of a rare event mostly is.
  };

  Selection(std::size_t points, std::size_t constraints, std::int64_t mostRounds);

  /// For the objective and then each constraint. Less is better, and a constraint is met at 0 or
  /// below. A NaN ends the point.
  void add(std::size_t point, std::span<const Score> scores);
  void endRound();

  bool wantsRuns(std::size_t point) const {
    return candidates_[point].verdict == Verdict::Open && !candidates_[point].isResting;
  }
  bool isOver() const;
  std::optional<std::size_t> best() const;
  const Candidate& operator[](std::size_t point) const { return candidates_[point]; }
  /// Whether it lost to the best, or to one as good, by no more than the noise.
  bool isAsGoodAsBest(std::size_t point) const;

  void transfer(Archive& archive) { archive(candidates_, standings_); }

private:
  enum class Side : std::uint8_t { Open, Below, Above, Level };
  struct Judgement {
    Side side = Side::Open;
    bool isClose = false;

    void transfer(Archive& archive) { archive(side, isClose); }
  };

  template <class First>
  Judgement judge(double sum, std::int64_t runs, First first, double laterDeviation) const;
  void checkFeasibility(Candidate& candidate) const;
  void compare(std::size_t a, std::size_t b);
  bool beats(std::size_t a, std::size_t b) const;
  std::vector<std::size_t> openPoints() const;
  Judgement& standing(std::size_t a, std::size_t b) {
    return standings_[a * candidates_.size() + b];
  }

  std::size_t width_;
  std::int64_t mostRounds_;
  double spread_; ///< The square of Kim and Nelson's h.
  std::vector<Candidate> candidates_;
  std::vector<Judgement> standings_; ///< Of each point's objective, less each other's.
};

} // namespace gpssc::runtime
