#include "session/measurement/period_figures.h"

#include "runtime/entities/registries.h"
#include "session/measurement/peek.h"
#include "session/report/entity_uses.h"
#include "session/report/figures.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace gpssc::runtime {
namespace {

template <class Visit>
void forEachMember(Simulation& sim, Visit visit) {
  sim.registries->forEachRegistry([&]<class T>(Registry<T>& registry) {
    for (const auto& [number, member] : registry.members())
      visit(std::pair(kindOf<T>, number), *member.entity, member.spelling);
  });
}

template <class T>
concept Occupied = requires(T entity) { entity.use; };

template <class T>
Samples* samplesOf(T& entity) {
  if constexpr (std::is_same_v<T, Queue>)
    return &entity.samples;
  else if constexpr (std::is_same_v<T, Table>)
    return &entity.samples();
  return nullptr;
}

template <class T>
std::span<Value> cellsOf(T& entity) {
  if constexpr (std::is_same_v<T, Savevalue>)
    return {&entity.value, 1};
  else if constexpr (std::is_same_v<T, Matrix>)
    return {&entity.cell(0), entity.cells().size()};
  return {};
}

bool isTally(const EntityUses& uses, std::pair<EntityKind, std::int64_t> key) {
  const EntityUse* use = uses.find(key.first, key.second);
  return use != nullptr && (use->tally == TallyKind::Restarts || use->tally == TallyKind::Steers);
}

double numberIn(const std::vector<Value>& cells, std::size_t i) {
  return i < cells.size() && cells[i].isSpecified() && !cells[i].isString() ? cells[i].number() : 0;
}

} // namespace

/// While it exists, SNAs read the statistics of one period.
class PeriodFigures::StandIn {
public:
  StandIn(Simulation& sim, Totals& period, double end) {
    Clock clock;
    clock.set(end - period.time);
    clock.startPeriod();
    clock.set(end);
    clock.moveOrigin();
    replace(sim.clock, clock);
    for (std::size_t block = 0; block < period.blockEntries.size(); ++block)
      replace(sim.blocks[block].entries, period.blockEntries[block]);
    forEachMember(sim, [&]<class T>(Key key, T& entity, NameId /*spelling*/) {
      const Share& share = period.entities[key];
      const Distribution& values = share.values;
      if (Samples* samples = samplesOf(entity)) {
        Owned<Distribution> copy = Owned<Distribution>::make();
        copy->add(values);
        replace(samples->whole, std::move(copy));
      }
      if constexpr (Occupied<T>)
        replace(entity.use, Occupancy{.content = share.content,
                                      .entries = share.entries,
                                      .settledArea = share.area,
                                      .maximum = entity.use.maximum});
      if constexpr (std::is_same_v<T, Queue>) {
        replace(entity.zeroEntries, share.zeroEntries);
        replace(entity.showsPeriod, true);
      }
      if constexpr (std::is_same_v<T, Table>)
        replace(entity.totals(),
                Table::Totals{values.count(), 0, {values.sum(), values.sum(), values.squares()}});
      const std::span<Value> cells = cellsOf(entity);
      for (std::size_t i = 0; i < cells.size(); ++i)
        if (i < share.cells.size() || std::is_same_v<T, Savevalue>)
          replace(cells[i], i < share.cells.size() ? share.cells[i] : Value(0.0));
    });
  }

  ~StandIn() {
    for (const std::function<void()>& undo : undoing_)
      undo();
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;

private:
  template <class T>
  void replace(T& place, T value) {
    const auto old = std::make_shared<T>(std::exchange(place, std::move(value)));
    undoing_.push_back([&place, old] { place = std::move(*old); });
  }

  std::vector<std::function<void()>> undoing_;
};

/// Only a figure of the user's own can ask for a block's count, a savevalue or a matrix.
PeriodFigures::Totals PeriodFigures::readOff(Simulation& sim) {
  const bool hasOwnFigures = !sim.program.figures.empty();
  Totals now;
  if (hasOwnFigures && sim.features.has(Feature::BlockStates))
    for (const Block& block : sim.blocks)
      now.blockEntries.push_back(block.entries);
  std::optional<EntityUses> uses;
  forEachMember(sim, [&]<class T>(Key key, T& entity, NameId /*spelling*/) {
    if constexpr (Occupied<T>) {
      Share& share = now.entities[key];
      share.area = entity.use.area(sim.clock);
      share.entries = entity.use.entries;
      share.content = entity.use.content;
      if constexpr (std::is_same_v<T, Queue>)
        share.zeroEntries = entity.zeroEntries;
    } else if (const std::span<Value> cells = cellsOf(entity);
               hasOwnFigures && !cells.empty() &&
               (std::is_same_v<T, Savevalue> || isTally(uses ? *uses : uses.emplace(sim), key))) {
      now.entities[key].cells.assign(cells.begin(), cells.end());
    }
  });
  return now;
}

void PeriodFigures::restart(Simulation& sim) {
  since_ = sim.clock.now();
  current_ = static_cast<std::int64_t>(std::min(since_ / periods_.length, 0x1p62));
  earlier_ = readOff(sim);
  totals_.clear();
}

void PeriodFigures::close(Simulation& sim) {
  Totals& period = totals_[periods_.count != 0 ? current_ % periods_.count : current_];
  if (std::ssize(totals_) > RunSetup::Periods::most + 1)
    fail("the run has more than {} periods, which is the limit; lengthen them, or give --periods a "
         "count at which they wrap round",
         RunSetup::Periods::most);
  Totals now = readOff(sim);
  period.time += sim.clock.now() - std::exchange(since_, sim.clock.now());
  period.blockEntries.resize(now.blockEntries.size());
  for (std::size_t block = 0; block < now.blockEntries.size(); ++block)
    period.blockEntries[block] += now.blockEntries[block] - earlier_.blockEntries[block];

  std::optional<EntityUses> uses;
  for (const auto& [key, after] : now.entities) {
    const Share& before = earlier_.entities[key];
    Share& share = period.entities[key];
    share.area += after.area - before.area;
    share.entries += after.entries - before.entries;
    share.zeroEntries += after.zeroEntries - before.zeroEntries;
    share.content = after.content;
    share.cells.resize(after.cells.size());
    const bool adds = !after.cells.empty() && isTally(uses ? *uses : uses.emplace(sim), key);
    for (std::size_t i = 0; i < after.cells.size(); ++i)
      share.cells[i] = adds ? Value(numberIn(share.cells, i) + numberIn(after.cells, i) -
                                    numberIn(before.cells, i))
                            : after.cells[i];
  }
  forEachMember(sim, [&](Key key, auto& entity, NameId /*spelling*/) {
    if (const Samples* samples = samplesOf(entity)) {
      period.entities[key].values.add(*samples->recent);
      samples->recent->clear();
    }
  });
  earlier_ = std::move(now);
}

void PeriodFigures::reach(Simulation& sim, double time) {
  const double now = sim.clock.now();
  // What happens at the very end of a run belongs to its last period.
  for (double end = 0; (end = static_cast<double>(current_ + 1) * periods_.length) <= time &&
                       end < sim.pacer.horizon;
       ++current_) {
    sim.clock.set(std::max(end, since_));
    close(sim);
    sim.clock.set(now);
    sim.pacer.countWork(1000);
  }
}

void PeriodFigures::addTo(Report& report, Simulation& sim) {
  close(sim);
  const EntityUses uses(sim);
  for (auto& [index, period] : totals_) {
    if (period.time == 0)
      continue;
    const std::string range = describeRange(static_cast<double>(index) * periods_.length,
                                            static_cast<double>(index + 1) * periods_.length);
    const auto add = [&](const std::string& entity, const char* name, double value) {
      report.additions.emplace_back(FigureKey{0, "period", entity, range, name}, value);
    };
    if (!sim.program.figures.empty()) {
      const StandIn standIn(
          sim, period, std::min(sim.clock.now(), static_cast<double>(index + 1) * periods_.length));
      std::string error;
      for (std::size_t i = 0; i < sim.program.figures.size(); ++i)
        add(std::string("figure.") + sim.program.figures[i].name, "value",
            observe(engine_, sim, sim.program.plots.size() + i, error));
    }
    forEachMember(sim, [&]<class T>(Key key, T& entity, NameId spelling) {
      if (!Occupied<T> && !std::is_same_v<T, Table>)
        return;
      const Share& share = period.entities[key];
      const std::string name = replaced(describe(key.first), ' ', "_") + '.' +
                               uses.lastingNameOf(key.first, key.second, spelling);
      const double content = share.area / period.time;
      if constexpr (Occupied<T>)
        add(name, "entry_rate", static_cast<double>(share.entries) / period.time);
      if constexpr (std::is_same_v<T, Storage>)
        add(name, "utilisation", ratio(content, static_cast<double>(entity.capacity)));
      else if constexpr (Occupied<T>)
        add(name, std::is_same_v<T, Facility> ? "utilisation" : "average_content", content);
      if (samplesOf(entity) == nullptr)
        return;
      const auto count = static_cast<double>(share.values.count());
      add(name, Occupied<T> ? "average_time" : "mean",
          count > 0 ? share.values.sum() / count : missing);
      for (const auto& [figure, percent] : percentiles)
        add(name, figure, count > 0 ? share.values.percentile(percent) : missing);
    });
  }
}

void PeriodFigures::transfer(Archive& archive) {
  archive(current_, since_, earlier_, totals_);
}

} // namespace gpssc::runtime
