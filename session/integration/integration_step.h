// One trial step of integration, by either of two methods.
//
// Where the rates are smooth it is Runge-Kutta-Fehlberg, of orders 4 and 5. Where a switch pushes
// the state back from both sides, as a thermostat does, the state slides along the switch at the
// mean rate that keeps it there (Filippov's solution), by the midpoint rule.
#pragma once

#include "session/integration/rates.h"

#include <array>

namespace gpssc::runtime {

class IntegrationStep {
public:
  struct Result {
    State change;
    double error = 0;     ///< As a multiple of what is allowed.
    bool isSmooth = true; ///< No switch fell otherwise on the way, or may have unseen.
    bool wasHeldBack = false;
  };

  IntegrationStep(const Rates& rates, double tolerance) : rates_(rates), tolerance_(tolerance) {}

  void startAt(double time, const State& state);
  const Sample& start() const { return stages_[0]; }

  const Result& tryPlain(double step);
  const Result& trySliding(double step);

private:
  void sampleAlong(const State& velocity, double step, Sample& sample);
  bool staysClear(const Switch& first, std::size_t index) const;
  /// The rates of `at`, changed so that a step of them crosses no switch. False if they cannot be.
  bool holdBack(double time, const State& state, const Sample& at, double step, State& velocity);
  bool findJump(double time, const State& state, const Sample& at, std::size_t index, State& jump);
  void noteError(std::size_t variable, double error, double tolerance);

  const Rates& rates_;
  double tolerance_;
  double time_ = 0;
  State state_;
  State trial_;
  std::array<Sample, 7> stages_; ///< The last is at the result.
  Result result_;
};

} // namespace gpssc::runtime
