#include "runtime/entities/distribution.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gpssc::runtime {

inline void Distribution::merge(const Bin& bin) {
  if (2 * used_ >= bins_.size()) [[unlikely]]
    grow();
  const std::size_t mask = bins_.size() - 1;
  auto place = static_cast<std::size_t>(bin.key * 0x9e3779b97f4a7c15 >> 40) & mask;
  while (bins_[place].key != bin.key && bins_[place].count != 0)
    place = (place + 1) & mask;
  Bin& own = bins_[place];
  if (own.count == 0) [[unlikely]] {
    own = bin;
    ++used_;
    return;
  }
  own.count += bin.count;
  own.least = std::min(own.least, bin.least);
  own.greatest = std::max(own.greatest, bin.greatest);
}

void Distribution::grow() {
  Vector<Bin> old;
  old.swap(bins_);
  bins_.reset(std::max<std::size_t>(4, 2 * old.size()));
  used_ = 0;
  for (const Bin& bin : old)
    if (bin.count != 0)
      merge(bin);
}

void Distribution::add(double value, std::int64_t weight) {
  if (weight == 0)
    return;
  // A round number is the last of its bin, so that the share above it is exact.
  const std::uint64_t key = (std::bit_cast<std::uint64_t>(value + 0.0) - 1) >> 45;
  merge({key, weight, value, value});
  count_ += weight;
  sum_ += value * static_cast<double>(weight);
  squares_ += value * value * static_cast<double>(weight);
}

void Distribution::add(const Distribution& other) {
  for (const Bin& bin : other.bins_)
    if (bin.count != 0)
      merge(bin);
  count_ += other.count_;
  sum_ += other.sum_;
  squares_ += other.squares_;
}

void Distribution::clear() {
  bins_.clear();
  used_ = 0;
  count_ = 0;
  sum_ = squares_ = 0;
}

Vector<Distribution::Bin> Distribution::sortedBins() const {
  Vector<Bin> sorted;
  for (const Bin& bin : bins_)
    if (bin.count != 0)
      sorted.push(bin);
  std::ranges::sort(sorted, {}, &Bin::least);
  return sorted;
}

// Both take a bin's values to be evenly spaced.

double Distribution::percentile(double percent) const {
  double rank = std::max(1.0, std::ceil(percent * static_cast<double>(count_) / 100));
  double found = 0;
  for (const Bin& bin : sortedBins()) {
    const auto count = static_cast<double>(bin.count);
    found = bin.greatest;
    if (rank < count)
      return bin.least + (bin.greatest - bin.least) * (rank - 1) / (count - 1);
    rank -= count;
    if (rank == 0)
      break;
  }
  return found;
}

double Distribution::shareAbove(double limit) const {
  std::int64_t above = 0;
  for (const Bin& bin : bins_) {
    if (bin.least > limit)
      above += bin.count;
    else if (bin.greatest > limit && bin.count != 0)
      above +=
          static_cast<std::int64_t>(std::ceil(static_cast<double>(bin.count - 1) *
                                              (bin.greatest - limit) / (bin.greatest - bin.least)));
  }
  return static_cast<double>(above) / static_cast<double>(count_);
}

void Samples::start(Sampling sampling) {
  whole = sampling != Sampling::None ? Owned<Distribution>::make() : Owned<Distribution>();
  recent = sampling == Sampling::ByPeriod ? Owned<Distribution>::make() : Owned<Distribution>();
}

void Samples::reset() const {
  for (Distribution* each : {whole.get(), recent.get()})
    if (each != nullptr)
      each->clear();
}

} // namespace gpssc::runtime
