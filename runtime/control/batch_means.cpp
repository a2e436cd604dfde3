#include "runtime/control/batch_means.h"

#include "runtime/analysis/quantiles.h"
#include "runtime/checkpoint/archive.h"
#include "runtime/entities/inventory.h"

#include <cmath>
#include <numeric>

namespace gpssc::runtime {
namespace {

/// The test of correlation looks at parts of batches too, where it is far easier to see.
constexpr std::size_t partsOfBatch = 4;
constexpr std::size_t mostSamplesInBatch = 32;

void keepEveryOther(std::vector<double>& samples) {
  for (std::size_t i = 0; 2 * i < samples.size(); ++i)
    samples[i] = samples[2 * i];
  samples.resize((samples.size() + 1) / 2);
}

double sumOfSquares(const std::vector<double>& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

/// Of values whose mean is 0.
double neighbourCorrelation(const std::vector<double>& values) {
  return ratio(std::inner_product(values.begin() + 1, values.end(), values.begin(), 0.0),
               sumOfSquares(values));
}

/// Beyond what chance gives one time in a hundred, and large enough to matter.
bool isCorrelated(const std::vector<double>& values, double harmless) {
  return neighbourCorrelation(values) >
         std::max(harmless, 2.33 / std::sqrt(static_cast<double>(values.size())));
}

} // namespace

void BatchMeans::restart(std::int64_t moves) {
  *this = BatchMeans(static_cast<std::int64_t>(batches_));
  nextSample_ = moves + stride_;
}

void BatchMeans::sample(const Simulation& sim, std::int64_t moves) {
  record(sim);
  if (times_.size() > mostSamplesInBatch * batches_) {
    keepEveryOther(times_);
    for (Ratio& sums : ratios_) {
      keepEveryOther(sums.tops);
      keepEveryOther(sums.bottoms);
    }
    stride_ *= 2;
  }
  nextSample_ = moves + stride_;
}

void BatchMeans::record(const Simulation& sim) {
  const Clock& clock = sim.clock;
  FigureKey key;
  // With no `bottom`, it is an average over time.
  const auto add = [&](const char* name, double top, std::optional<std::int64_t> bottom = {}) {
    key.name = name;
    const auto [place, isNew] = places_.try_emplace(key, ratios_.size());
    if (isNew) {
      const std::vector<double> zeros(times_.size());
      ratios_.push_back({key, zeros, bottom ? zeros : times_});
    }
    ratios_[place->second].tops.push_back(top);
    ratios_[place->second].bottoms.push_back(bottom ? static_cast<double>(*bottom)
                                                    : clock.elapsed());
  };
  const auto addUse = [&](const char* content, const Occupancy& use) {
    add("entry_rate", static_cast<double>(use.entries));
    add(content, use.area(clock));
    add("average_time", use.area(clock), use.entries);
  };
  const auto forEach = [&]<class T>(const char* section, const Registry<T>& registry, auto visit) {
    for (const auto& [number, member] : registry.members()) {
      key = {0, section, sim.inventory.nameOf(number, member.spelling)};
      visit(*member.entity);
    }
  };

  const Inventory& inventory = sim.inventory;
  forEach("facility", inventory.all<Facility>(),
          [&](const Facility& facility) { addUse("utilisation", facility.use); });
  forEach("queue", inventory.all<Queue>(), [&](const Queue& queue) {
    addUse("average_content", queue.use);
    add("average_nonzero_time", queue.use.area(clock), queue.use.entries - queue.zeroEntries);
  });
  forEach("storage", inventory.all<Storage>(), [&](const Storage& storage) {
    addUse("average_content", storage.use);
    add("utilisation", ratio(storage.use.area(clock), static_cast<double>(storage.capacity)));
  });
  forEach("table", inventory.all<Table>(), [&](const Table& table) {
    add("mean", table.mean() * static_cast<double>(table.count), table.count);
  });
  forEach("user_chain", inventory.all<UserChain>(),
          [&](const UserChain& chain) { addUse("average_content", chain.use); });
  times_.push_back(clock.elapsed());
}

std::vector<Estimate> BatchMeans::estimate(const Simulation& sim) const {
  BatchMeans whole = *this;
  whole.record(sim);
  if (times_.size() < partsOfBatch * batches_)
    fail("the run is too short to divide into %zu batches", batches_);
  std::vector<Estimate> estimates;
  estimates.reserve(whole.ratios_.size());
  for (const Ratio& sums : whole.ratios_)
    estimates.push_back(estimate(sums));
  return estimates;
}

Estimate BatchMeans::estimate(const Ratio& sums) const {
  Estimate result{sums.key};
  const double total = sums.bottoms.back();
  if (total == 0)
    return result;
  result.value.mean = sums.tops.back() / total;

  const auto residuals = [&](std::size_t count) {
    const auto excess = [&](std::size_t part) {
      const std::size_t sample = part * (sums.tops.size() - 1) / count;
      return sums.tops[sample] - result.value.mean * sums.bottoms[sample];
    };
    std::vector<double> values(count);
    for (std::size_t part = 0; part < count; ++part)
      values[part] = (excess(part + 1) - excess(part)) * static_cast<double>(count) / total;
    return values;
  };
  const std::vector<double> ofBatches = residuals(batches_);
  const auto count = static_cast<double>(batches_);
  result.count = static_cast<std::int64_t>(batches_);
  result.deviation = std::sqrt(sumOfSquares(ofBatches) / (count - 1));
  result.value.halfWidth = criticalT(result.count - 1) * result.deviation / std::sqrt(count);
  // What scatters by no more than its rounding errors has no correlation to speak of.
  if (result.deviation > 1e-9 * std::abs(result.value.mean)) {
    result.correlation = neighbourCorrelation(ofBatches);
    result.isCorrelated =
        isCorrelated(ofBatches, 0.2) || isCorrelated(residuals(partsOfBatch * batches_), 0.4);
  }
  return result;
}

void BatchMeans::Ratio::transfer(Archive& archive) {
  archive(key, tops, bottoms);
}

void BatchMeans::transfer(Archive& archive) {
  archive(stride_, nextSample_, times_, ratios_, places_);
}

} // namespace gpssc::runtime
