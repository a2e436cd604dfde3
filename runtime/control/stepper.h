// The scheduler for a model with Feature::Stepwise. It looks at each attempt to enter a block, so
// that it can halt there, and it integrates between events.
#pragma once

#include "runtime/control/integrator.h"

#include <optional>

namespace gpssc::runtime {

/// A 0 stands for any.
struct StopCondition {
  std::int64_t transaction;
  std::int64_t block;

  bool covers(const StopCondition& other) const {
    return (transaction == 0 || transaction == other.transaction) &&
           (block == 0 || block == other.block);
  }
};

class Stepper {
public:
  Integrator& integrator() { return integrator_; }

  void addStop(StopCondition condition) { stops_.push_back(condition); }
  void removeStops(StopCondition pattern);

  /// Runs for a number of block entries, or else until the termination count is used up. False if
  /// a stop condition ends it sooner.
  bool run(Simulation& sim, std::optional<std::int64_t> entries);

private:
  bool mustStop(const Transaction& x, BlockNumber block) const;

  Integrator integrator_;
  std::vector<StopCondition> stops_;
  std::int64_t excused_ = 0; ///< The transaction that stopped the run may go on past that stop.
};

} // namespace gpssc::runtime
