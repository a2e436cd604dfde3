// The values that a table or a queue has seen, for percentiles.
//
// Values that agree in their sign, their exponent and seven more bits share a bin, which knows its
// least and its greatest. So a percentile is within 1 part in 128, and exact where values are few
// and far apart. Only bins that are in use take memory.
#pragma once

#include "runtime/base/memory/owned.h"
#include "runtime/base/memory/vector.h"
#include "support/vocabulary.h"

namespace gpssc::runtime {

class Distribution {
public:
  void add(double value, std::int64_t weight);
  void add(const Distribution& other);
  void clear();

  std::int64_t count() const { return count_; }
  double sum() const { return sum_; }
  double squares() const { return squares_; }
  /// These two need a count above 0. This is the least value that so many percent do not exceed.
  double percentile(double percent) const;
  double shareAbove(double limit) const;

  void transfer(Archive& archive);

private:
  struct Bin {
    std::uint64_t key = 0;
    std::int64_t count = 0; ///< 0 if it is vacant.
    double least = 0;
    double greatest = 0;
  };

  void merge(const Bin& bin);
  void grow();
  Vector<Bin> sortedBins() const;

  Vector<Bin> bins_; ///< A hash table, at most half full.
  std::size_t used_ = 0;
  std::int64_t count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// What tables and queues keep beyond the Standard Report's needs.
enum class Sampling : std::uint8_t { None, Whole, ByPeriod };

struct Samples {
  void start(Sampling sampling);
  bool areKept() const { return whole != nullptr; }
  void add(double value, std::int64_t weight) const {
    whole->add(value, weight);
    if (recent != nullptr)
      recent->add(value, weight);
  }
  void reset() const;
  void transfer(Archive& archive) const;

  Owned<Distribution> whole;  ///< Since the last RESET.
  Owned<Distribution> recent; ///< Since a period last ended.
};

} // namespace gpssc::runtime
