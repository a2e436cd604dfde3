#include "session/measurement/batch_means.h"

#include "library/experiments/quantiles.h"
#include "runtime/entities/registries.h"
#include "session/report/entity_uses.h"
#include "support/archive.h"

#include <cmath>
#include <numeric>

namespace gpssc::runtime {
namespace {

using Sums = BatchMeans::Sums;
using Readings = std::vector<double>;

/// The test of correlation looks at parts of batches too, where it is far easier to see.
constexpr std::size_t partsOfBatch = 4;
constexpr std::size_t mostSamplesInBatch = 16;
/// A model with so many entities that it would keep more has only a sample for each part.
constexpr std::size_t mostKeptSamples = 1'000'000;

template <class T>
Sums sumsOf(const T& entity, const Clock& clock) {
  if constexpr (std::is_same_v<T, Table>)
    return {entity.mean() * static_cast<double>(entity.count()), entity.count()};
  else if constexpr (std::is_same_v<T, Queue>)
    return {entity.use.area(clock), entity.use.entries, entity.zeroEntries};
  else
    return {entity.use.area(clock), entity.use.entries};
}

template <class Visit>
void forEachSection(Registries& registries, Visit visit) {
  visit("facility", registries.all<Facility>());
  visit("queue", registries.all<Queue>());
  visit("storage", registries.all<Storage>());
  visit("table", registries.all<Table>());
  visit("user_chain", registries.all<UserChain>());
}

/// `visit(name, tops, bottoms)` for each of an entity's figures.
template <class T, class Visit>
void forEachRatio(const T& entity, const std::vector<Sums>& samples, const Readings& times,
                  Visit visit) {
  const auto column = [&](auto valueOf) {
    Readings values;
    values.reserve(samples.size());
    for (const Sums& sums : samples)
      values.push_back(static_cast<double>(valueOf(sums)));
    return values;
  };
  const Readings totals = column([](const Sums& sums) { return sums.total; });
  const Readings entries = column([](const Sums& sums) { return sums.entries; });
  if constexpr (std::is_same_v<T, Table>) {
    visit("mean", totals, entries);
    return;
  }
  visit("entry_rate", entries, times);
  visit(std::is_same_v<T, Facility> ? "utilisation" : "average_content", totals, times);
  visit("average_time", totals, entries);
  if constexpr (std::is_same_v<T, Queue>)
    visit("average_nonzero_time", totals,
          column([](const Sums& sums) { return sums.entries - sums.zeroEntries; }));
  if constexpr (std::is_same_v<T, Storage>)
    visit("utilisation", column([&](const Sums& sums) {
            return ratio(sums.total, static_cast<double>(entity.capacity));
          }),
          times);
}

double sumOfSquares(const Readings& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

/// Of values whose mean is 0.
double neighbourCorrelation(const Readings& values) {
  return ratio(std::inner_product(values.begin() + 1, values.end(), values.begin(), 0.0),
               sumOfSquares(values));
}

/// Beyond what chance gives one time in a hundred, and large enough to matter.
bool isCorrelated(const Readings& values, double harmless) {
  return neighbourCorrelation(values) >
         std::max(harmless, 2.33 / std::sqrt(static_cast<double>(values.size())));
}

/// `t` is Student's, for that many batches.
Estimate estimateRatio(FigureKey key, const Readings& tops, const Readings& bottoms,
                       std::size_t batches, double t) {
  Estimate result{std::move(key)};
  if (bottoms.back() == 0)
    return result;
  result.value.mean = tops.back() / bottoms.back();

  const auto residuals = [&](std::size_t count) {
    const auto excess = [&](std::size_t part) {
      const std::size_t sample = part * (tops.size() - 1) / count;
      return tops[sample] - result.value.mean * bottoms[sample];
    };
    Readings values(count);
    for (std::size_t part = 0; part < count; ++part)
      values[part] =
          (excess(part + 1) - excess(part)) * static_cast<double>(count) / bottoms.back();
    return values;
  };
  const Readings ofBatches = residuals(batches);
  const auto count = static_cast<double>(batches);
  result.count = static_cast<std::int64_t>(batches);
  result.deviation = std::sqrt(sumOfSquares(ofBatches) / (count - 1));
  result.value.halfWidth = t * result.deviation / std::sqrt(count);
  // What scatters by no more than its rounding errors has no correlation to speak of.
  if (result.deviation > 1e-9 * std::abs(result.value.mean)) {
    result.correlation = neighbourCorrelation(ofBatches);
    result.isCorrelated =
        isCorrelated(ofBatches, 0.2) ||
        isCorrelated(residuals(std::min(partsOfBatch * batches, tops.size() - 1)), 0.4);
  }
  return result;
}

} // namespace

void BatchMeans::restart(std::int64_t moves) {
  *this = BatchMeans(static_cast<std::int64_t>(batches_));
  nextSample_ = moves + stride_;
}

void BatchMeans::sample(const Simulation& sim, std::int64_t moves) {
  std::size_t entityCount = 0;
  forEachSection(*sim.registries, [&](const char* /*section*/, const auto& registry) {
    entityCount += registry.members().size();
  });
  const std::size_t room = std::clamp(mostKeptSamples / (entityCount + 1), partsOfBatch * batches_,
                                      mostSamplesInBatch * batches_);
  const bool isFull = times_.size() >= room && times_.size() % 2 == 0;
  forEachSection(*sim.registries, [&](const char* section, const auto& registry) {
    auto& entities = samples_[section];
    for (const auto& [number, member] : registry.members()) {
      std::vector<Sums>& own = entities[number];
      own.reserve(room + 2);
      own.resize(times_.size()); // An entity that is new has had nothing so far.
      own.push_back(sumsOf(*member.entity, sim.clock));
      if (isFull)
        keepEveryOther(own);
    }
  });
  times_.push_back(sim.clock.elapsed());
  if (isFull) {
    keepEveryOther(times_);
    stride_ *= 2;
  }
  nextSample_ = moves + stride_;
}

std::vector<Estimate> BatchMeans::estimate(const Simulation& sim) const {
  if (stride_ == 1 && times_.size() < partsOfBatch * batches_)
    fail("the run is too short to divide into {} batches", batches_);
  const double t = criticalT(static_cast<std::int64_t>(batches_) - 1);
  Readings times = times_;
  times.push_back(sim.clock.elapsed());

  std::vector<Estimate> estimates;
  const EntityUses uses(sim);
  forEachSection(*sim.registries, [&](const char* section, const auto& registry) {
    const auto& entities = samples_.at(section);
    for (const auto& [number, member] : registry.members()) {
      std::vector<Sums> own =
          entities.contains(number) ? entities.at(number) : std::vector<Sums>(times_.size());
      own.push_back(sumsOf(*member.entity, sim.clock));
      const std::string entity = uses.lastingNameOf(
          kindOf<std::remove_cvref_t<decltype(*member.entity)>>, number, member.spelling);
      forEachRatio(*member.entity, own, times,
                   [&](const char* name, const Readings& tops, const Readings& bottoms) {
                     estimates.push_back(
                         estimateRatio({0, section, entity, "", name}, tops, bottoms, batches_, t));
                   });
    }
  });
  return estimates;
}

void BatchMeans::Sums::transfer(Archive& archive) {
  archive(total, entries, zeroEntries);
}

void BatchMeans::transfer(Archive& archive) {
  archive(stride_, nextSample_, times_, samples_);
}

} // namespace gpssc::runtime
