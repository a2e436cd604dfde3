// The savevalues and matrices that blocks only add to, which a warm-up restarts along with the
// statistics. Each goes back to what it held when the run began, such as its INITIAL value.
#pragma once

#include "runtime/core/simulation.h"

#include <map>
#include <optional>
#include <string>

namespace gpssc::runtime {

class WarmTallies {
public:
  /// At the start of a run. Only the first since the last CLEAR counts.
  void remember(Simulation& sim);
  void restart(Simulation& sim);
  void forget() { isRemembered_ = false; }

  void transfer(Archive& archive);

private:
  bool isRemembered_ = false;
  /// Those that were not 0: by kind and number, and then by element.
  std::map<std::pair<EntityKind, std::int64_t>, std::map<std::size_t, Value>> values_;
};

/// Notes that say which a warm-up restarts, and which it keeps.
std::string describeTallies(const Program& program);

} // namespace gpssc::runtime
