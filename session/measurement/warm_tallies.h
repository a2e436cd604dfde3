// The savevalues and matrices that blocks only add to, which a warm-up restarts along with the
// statistics. Each goes back to what it held before them, such as its INITIAL value.
#pragma once

#include "runtime/scheduler/simulation.h"

#include <map>
#include <optional>
#include <string>

namespace gpssc::runtime {

class WarmTallies {
public:
  /// Those that are not 0: by kind and number, and then by element.
  using Values = std::map<std::pair<EntityKind, std::int64_t>, std::map<std::size_t, Value>>;

  /// At the start and the end of each run: what changes between them is the work of commands.
  void remember(Simulation& sim);
  void pause(Simulation& sim);
  void restart(Simulation& sim);
  void forget() { *this = {}; }

  void transfer(Archive& archive);

private:
  bool areKnown_ = true; ///< Checkpoints of version 1 have none.
  bool isRunning_ = false;
  Values values_;
  Values atPause_;
};

/// Notes that say which a warm-up restarts, and which it keeps.
std::string describeTallies(const Program& program);

} // namespace gpssc::runtime
