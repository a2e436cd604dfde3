// The figures of --periods. At the end of each period, what the statistics have gained goes to that
// period's totals; the run's own statistics are not disturbed.
#pragma once

#include "session/commands/engine.h"
#include "session/report/report.h"
#include "session/run_setup.h"

#include <cmath>

namespace gpssc::runtime {

class PeriodFigures {
public:
  PeriodFigures(Engine& engine, RunSetup::Periods periods) : engine_(engine), periods_(periods) {}

  /// Forgets all so far.
  void restart(Simulation& sim);
  bool hasStarted() const { return !std::isnan(since_); }
  void stop() { since_ = missing; }
  /// All stays as it is until `time`.
  void reach(Simulation& sim, double time);
  void addTo(Report& report, Simulation& sim);

  void transfer(Archive& archive);

private:
  using Key = std::pair<EntityKind, std::int64_t>;

  struct Share {
    double area = 0;
    std::int64_t entries = 0;
    std::int64_t zeroEntries = 0;
    std::int64_t content = 0; ///< At the end.
    std::vector<Value> cells;
    Distribution values;

    void transfer(Archive& archive) { archive(area, entries, zeroEntries, content, cells, values); }
  };

  struct Totals {
    double time = 0;
    std::map<Key, Share> entities;
    std::vector<std::int64_t> blockEntries;

    void transfer(Archive& archive) { archive(time, entities, blockEntries); }
  };

  class StandIn;

  static Totals readOff(Simulation& sim);
  void close(Simulation& sim);

  Engine& engine_;
  RunSetup::Periods periods_;
  std::int64_t current_ = 0; ///< Counted from clock 0.
  double since_ = missing;
  Totals earlier_; ///< The statistics at that time.
  std::map<std::int64_t, Totals> totals_;
};

} // namespace gpssc::runtime
