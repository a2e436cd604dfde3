// TABLE and QTABLE: a histogram with a mean and a standard deviation.
#pragma once

#include "runtime/base/deferred.h"
#include "runtime/entities/entity.h"

namespace gpssc::runtime {

struct Table : Entity {
  static constexpr std::int64_t mostClasses = 1'000'000;

  Deferred<double> argument;
  Queue* queue = nullptr; ///< Of a QTABLE.
  double firstLimit = 0;
  double width = 1;
  Vector<std::int64_t> frequencies;
  std::int64_t count = 0;

  void record(double value, std::int64_t weight);
  double mean() const;
  double deviation() const;

  void reset();
  /// Sets the sums aside, so that in a long run they do not swamp what is added to them.
  void settle();
  void transfer(Archive& archive);

private:
  struct Sums {
    double values = 0;
    // Squares are taken about the first value, or a large mean would cancel the deviation away.
    double offsets = 0;
    double squares = 0;
  };

  std::size_t classOf(double value) const;
  bool hasDecimalLimits() const;
  Sums total() const;

  double firstValue_ = 0;
  Sums recent_;
  Sums settled_;
};

} // namespace gpssc::runtime
