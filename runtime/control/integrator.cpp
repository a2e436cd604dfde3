#include "runtime/control/integrator.h"

#include "runtime/library/operators.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gpssc::runtime {
namespace {

/// Of one step, relative to the variable's size. It is far below the printed places, because the
/// errors of many steps add up.
constexpr double tolerance = 1e-10;
constexpr int mostStepsBetweenEvents = 10'000'000;

constexpr std::size_t stages = 6;
constexpr std::array<double, stages> nodes = {0, 1. / 4, 3. / 8, 12. / 13, 1, 1. / 2};
using Weights = std::array<double, stages>;
constexpr std::array<Weights, stages> tableau = {
    {{},
     {1. / 4},
     {3. / 32, 9. / 32},
     {1932. / 2197, -7200. / 2197, 7296. / 2197},
     {439. / 216, -8, 3680. / 513, -845. / 4104},
     {-8. / 27, 2, -3544. / 2565, 1859. / 4104, -11. / 40}}};
constexpr Weights fifthOrder = {16. / 135, 0, 6656. / 12825, 28561. / 56430, -9. / 50, 2. / 55};
constexpr Weights fourthOrder = {25. / 216, 0, 1408. / 2565, 2197. / 4104, -1. / 5, 0};

/// The enabled integrals, from one instant of events to the next.
class Phase {
public:
  Phase(Simulation& sim, std::vector<const Integral*> running)
      : sim_(sim), running_(std::move(running)), slopes_(running_.size()) {}

  bool run(double until) {
    double step = 1;
    for (int steps = 0; sim_.clock.now() < until; ++steps) {
      if (steps == mostStepsBetweenEvents)
        fail("integration took %d steps with no event, which is the limit", steps);
      if (sim_.watchesClock)
        sim_.observer.clockWillReach(sim_.clock.now());
      sim_.countTurn();
      begin();
      double end = std::min(start_ + step, until);
      double error = stepTo(end);
      while (error > 1) {
        end = start_ + (end - start_) / 2;
        if (end - start_ <= start_ * 1e-15)
          fail("integration cannot keep its error in bounds: a variable may be infinite here");
        error = stepTo(end);
      }
      if (hasCrossed()) {
        launchAtCrossing(end);
        return true;
      }
      step = (end - start_) * (error < 1. / 64 ? 2 : 1);
      if (start_ + step == never)
        break;
    }
    return false;
  }

private:
  void begin() {
    start_ = sim_.clock.now();
    initial_.clear();
    for (const Integral* integral : running_) {
      sim_.site = integral->site;
      initial_.push_back(library::valuedName(sim_, integral->variable).number());
    }
    initialSides_ = sides();
  }

  double estimate(std::size_t variable, double step, const Weights& weights) const {
    double slope = 0;
    for (std::size_t stage = 0; stage < stages; ++stage)
      slope += weights[stage] * slopes_[variable][stage];
    return initial_[variable] + step * slope;
  }

  void moveTo(double time, double step, const Weights& weights) {
    sim_.clock.set(time);
    for (std::size_t i = 0; i < running_.size(); ++i)
      sim_.name(running_[i]->variable) = Value(estimate(i, step, weights));
  }

  /// One step from the start. Returns its error as a multiple of what is allowed.
  double stepTo(double end) {
    const double step = end - start_;
    for (std::size_t stage = 0; stage < stages; ++stage) {
      moveTo(start_ + nodes[stage] * step, step, tableau[stage]);
      for (std::size_t i = 0; i < running_.size(); ++i) {
        sim_.site = running_[i]->site;
        slopes_[i][stage] = running_[i]->derivative(sim_);
      }
    }
    moveTo(end, step, fifthOrder);
    double worst = 0;
    for (std::size_t i = 0; i < running_.size(); ++i) {
      const double best = estimate(i, step, fifthOrder);
      const double error = std::abs(best - estimate(i, step, fourthOrder));
      worst = std::max(worst, error / (tolerance * std::max(1.0, std::abs(best))));
    }
    return worst;
  }

  /// For each threshold: -1 if its variable is below it, 1 if above, and 0 if on it.
  std::vector<int> sides() const {
    std::vector<int> result;
    for (const Integral* integral : running_) {
      sim_.site = integral->site;
      for (const Threshold& threshold : integral->thresholds) {
        const double excess = sim_.name(integral->variable).number() - threshold.level(sim_);
        result.push_back(static_cast<int>(excess > 0) - static_cast<int>(excess < 0));
      }
    }
    return result;
  }

  /// Reaching a threshold is a crossing, and so leaving it is not.
  bool isCrossing(std::size_t threshold, const std::vector<int>& now) const {
    return initialSides_[threshold] != 0 && now[threshold] != initialSides_[threshold];
  }

  bool hasCrossed() const {
    const std::vector<int> now = sides();
    for (std::size_t i = 0; i < now.size(); ++i)
      if (isCrossing(i, now))
        return true;
    return false;
  }

  /// Finds the first crossing before `late` by bisection.
  void launchAtCrossing(double late) {
    for (double early = start_; late - early > late * 1e-14;) {
      const double middle = early + (late - early) / 2;
      stepTo(middle);
      (hasCrossed() ? late : early) = middle;
    }
    stepTo(late);
    if (sim_.watchesClock)
      sim_.observer.clockWillReach(late);
    const std::vector<int> now = sides();
    std::size_t index = 0;
    for (const Integral* integral : running_) {
      sim_.site = integral->site;
      for (const Threshold& threshold : integral->thresholds) {
        if (!isCrossing(index++, now))
          continue;
        Transaction& x = sim_.create(0, late, sim_.features);
        x.next = threshold.destination(sim_);
        sim_.makeReady(x, sim_.features);
      }
    }
    sim_.wake(sim_.clockWatch);
  }

  Simulation& sim_;
  std::vector<const Integral*> running_;
  std::vector<Weights> slopes_;
  double start_ = 0;
  std::vector<double> initial_;
  std::vector<int> initialSides_;
};

} // namespace

void Integrator::define(Integral integral) {
  if (Integral* earlier = find(integral.variable))
    *earlier = std::move(integral);
  else
    integrals_.push_back(std::move(integral));
}

Integral* Integrator::find(NameId variable) {
  const auto found = std::ranges::find(integrals_, variable, &Integral::variable);
  return found != integrals_.end() ? &*found : nullptr;
}

bool Integrator::advance(Simulation& sim, double limit) {
  std::vector<const Integral*> running;
  bool hasThreshold = false;
  for (const Integral& integral : integrals_) {
    if (integral.enabled) {
      running.push_back(&integral);
      hasThreshold |= !integral.thresholds.empty();
    }
  }
  if (running.empty())
    return false;
  const double until = std::min(limit, sim.futureEvents.nextTime());
  sim.active = nullptr;
  return (hasThreshold || until != never) && Phase(sim, std::move(running)).run(until);
}

} // namespace gpssc::runtime
