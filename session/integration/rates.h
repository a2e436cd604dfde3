// The enabled integrals as a system of equations, which can be evaluated at any time and state.
#pragma once

#include "session/integration/integrator.h"

#include <optional>

namespace gpssc::runtime {

using State = std::vector<double>;

struct Sample {
  State rates;
  /// What the derivatives decided on the way, and then the side of each threshold.
  Vector<Switch> switches;

  /// The first switch that fell otherwise in `other`, if any.
  std::optional<std::size_t> firstDifference(const Sample& other) const;
};

class Rates {
public:
  Rates(Simulation& sim, std::vector<const Integral*> integrals)
      : sim_(sim), integrals_(std::move(integrals)) {}

  const std::vector<const Integral*>& integrals() const { return integrals_; }
  State read() const;
  void write(double time, const State& state) const;
  /// It leaves the simulation at that time and state.
  void evaluate(double time, const State& state, Sample& sample) const;

private:
  Simulation& sim_;
  std::vector<const Integral*> integrals_;
};

} // namespace gpssc::runtime
