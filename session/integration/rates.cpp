#include "session/integration/rates.h"

#include "library/expressions/operators.h"

#include <algorithm>

namespace gpssc::runtime {

std::optional<std::size_t> Sample::firstDifference(const Sample& other) const {
  const auto [own, theirs] =
      std::ranges::mismatch(switches, other.switches, {}, &Switch::side, &Switch::side);
  if (own == switches.end() && theirs == other.switches.end())
    return std::nullopt;
  return own - switches.begin();
}

State Rates::read() const {
  State state;
  for (const Integral* integral : integrals_) {
    sim_.site = integral->site;
    state.push_back(library::valuedName(sim_, integral->variable).number());
  }
  return state;
}

void Rates::write(double time, const State& state) const {
  sim_.clock.set(time);
  for (std::size_t i = 0; i < state.size(); ++i) {
    sim_.site = integrals_[i]->site;
    sim_.names[integrals_[i]->variable] = Value(state[i]);
  }
}

void Rates::evaluate(double time, const State& state, Sample& sample) const {
  struct Recording {
    Simulation& sim;
    ~Recording() { sim.evaluation.switches = nullptr; }
  } const recording{sim_};
  write(time, state);
  sample.rates.clear();
  sample.switches.clear();
  sim_.evaluation.switches = &sample.switches;
  for (const Integral* integral : integrals_) {
    sim_.site = integral->site;
    sample.rates.push_back(integral->derivative(sim_));
  }
  for (std::size_t i = 0; i < state.size(); ++i) {
    sim_.site = integrals_[i]->site;
    for (const Threshold& threshold : integrals_[i]->thresholds) {
      sim_.evaluation.switches = nullptr;
      const double level = threshold.level(sim_);
      sim_.evaluation.switches = &sample.switches;
      library::watchedDifference(sim_, state[i], level);
    }
  }
}

} // namespace gpssc::runtime
