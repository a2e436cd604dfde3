#pragma once

#include "runtime/scheduler/simulation.h"

namespace gpssc::runtime {

/// Evaluates `body` with no effect on the run.
template <class Body>
auto peek(Simulation& sim, Body body) {
  struct Restore {
    Simulation& sim;
    std::uint32_t nesting;
    bool isConsulting;
    ~Restore() {
      sim.evaluation.isPeeking = false;
      sim.evaluation.nesting = nesting;
      sim.retries.isConsulting = isConsulting;
    }
  } const restore{sim, sim.evaluation.nesting, sim.retries.isConsulting};
  sim.evaluation.isPeeking = true;
  sim.retries.isConsulting = false;
  return body();
}

} // namespace gpssc::runtime
