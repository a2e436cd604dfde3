#include "runtime/study/tally.h"

#include "runtime/analysis/quantiles.h"
#include "runtime/common/archive.h"
#include "runtime/report/figures.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gpssc::runtime {

void Moments::add(double value, std::int64_t times) {
  if (std::isnan(value) || times == 0)
    return;
  count_ += times;
  const auto weight = static_cast<double>(times);
  const double offset = value - mean_;
  mean_ += offset * (weight / static_cast<double>(count_));
  squares_ += weight * offset * (value - mean_);
}

double Moments::deviation() const {
  return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : missing;
}

Interval Moments::interval() const {
  if (count_ < 2)
    return {count_ == 1 ? mean_ : missing};
  if (squares_ == 0)
    return {mean_, 0};
  return {mean_, criticalT(count_ - 1) * deviation() / std::sqrt(static_cast<double>(count_))};
}

Tally::Tally(std::size_t points, bool keepsValues) : keepsValues_(keepsValues), points_(points) {}

/// A figure that is new was absent from all the runs so far.
std::size_t Tally::placeOf(const Measurement& measurement, std::size_t likely) {
  if (likely < keys_.size() && measurement.number == 0 && keys_[likely] == measurement.key)
    return likely;
  FigureKey identity = measurement.key;
  if (measurement.number != 0)
    identity.entity = std::to_string(measurement.number);
  const auto [place, isNew] = places_.try_emplace(identity, keys_.size());
  if (!isNew) {
    // A name says more than a number.
    if (keys_[place->second] == identity)
      keys_[place->second] = measurement.key;
    return place->second;
  }
  keys_.push_back(measurement.key);
  whenAbsent_.push_back(measurement.whenAbsent);
  if (baseline_)
    baseline_->push_back(measurement.whenAbsent);
  for (Point& point : points_) {
    Sums& sums = point.figures.emplace_back();
    sums.values.add(measurement.whenAbsent, point.runs);
    sums.differences.add(std::isnan(measurement.whenAbsent) ? missing : 0, point.pairs);
  }
  return place->second;
}

void Tally::add(std::size_t point, const std::vector<Measurement>* measurements) {
  if (point == 0)
    baseline_.reset();
  if (keepsValues_)
    values_.emplace_back();
  if (measurements == nullptr)
    return;

  Point& own = points_[point];
  std::vector<double> values = whenAbsent_;
  std::size_t likely = 0;
  for (const Measurement& measurement : *measurements) {
    const std::size_t figure = placeOf(measurement, likely);
    values.resize(keys_.size());
    values[figure] = measurement.value;
    own.figures[figure].present += std::isnan(measurement.value) ? 0 : 1;
    likely = figure + 1;
  }
  for (std::size_t figure = 0; figure < values.size(); ++figure) {
    own.figures[figure].values.add(values[figure]);
    if (baseline_)
      own.figures[figure].differences.add(values[figure] - (*baseline_)[figure]);
  }
  ++own.runs;
  own.pairs += baseline_ ? 1 : 0;
  if (keepsValues_)
    values_.back() = values;
  if (point == 0)
    baseline_ = std::move(values);
}

std::vector<std::size_t> Tally::order() const {
  // An entity's figures stay together, and a table's classes go by their limits.
  using Rank = std::tuple<std::int64_t, std::ptrdiff_t, std::size_t, double>;
  std::map<FigureKey, std::size_t> firstOfEntity;
  std::vector<Rank> ranks;
  for (const FigureKey& key : keys_) {
    const Span<std::string_view> sections = sectionNames();
    const FigureKey entity{key.report, key.section, key.entity};
    const double limit = key.name == "frequency"
                             ? std::max(std::strtod(key.detail.c_str(), nullptr), -1e308)
                             : -never;
    ranks.emplace_back(key.report, std::ranges::find(sections, key.section) - sections.begin(),
                       firstOfEntity.try_emplace(entity, ranks.size()).first->second, limit);
  }
  std::vector<std::size_t> figures(keys_.size());
  std::iota(figures.begin(), figures.end(), 0);
  std::ranges::sort(figures, {},
                    [&](std::size_t figure) { return std::pair(ranks[figure], figure); });
  return figures;
}

Estimate Tally::estimate(std::size_t point, std::size_t figure) const {
  const Sums& sums = points_[point].figures[figure];
  return {keys_[figure],
          sums.values.interval(),
          sums.values.deviation(),
          sums.values.count(),
          points_[point].runs - sums.present,
          sums.differences.interval()};
}

std::optional<double> Tally::valueOf(std::int64_t job, std::size_t figure) const {
  const std::optional<std::vector<double>>& values = values_[static_cast<std::size_t>(job)];
  if (!values)
    return std::nullopt;
  return figure < values->size() ? (*values)[figure] : whenAbsent_[figure];
}

void Moments::transfer(Archive& archive) {
  archive(count_, mean_, squares_);
}

void Tally::Sums::transfer(Archive& archive) {
  archive(values, differences, present);
}

void Tally::Point::transfer(Archive& archive) {
  archive(runs, pairs, figures);
}

void Tally::transfer(Archive& archive) {
  archive(keys_, places_, whenAbsent_, points_, baseline_, values_);
}

} // namespace gpssc::runtime
