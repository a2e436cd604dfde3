// Confidence intervals from one long run.
//
// Each average in the report is a ratio of two running sums. Those are sampled after equal numbers
// of moves; when there are too many samples every other one goes, and the stride doubles. So the
// length of the run need not be known ahead, and the run itself is not disturbed. At the end the
// samples are grouped into batches, and the scatter of the batches about the ratio gives its error.
#pragma once

#include "runtime/report/report.h"

namespace gpssc::runtime {

class BatchMeans {
public:
  explicit BatchMeans(std::int64_t batches) : batches_(static_cast<std::size_t>(batches)) {}

  /// At the start of a measurement period.
  void restart(std::int64_t moves);

  std::int64_t nextSample() const { return nextSample_; }
  void sample(const Simulation& sim, std::int64_t moves);

  /// Up to the present. It is an error stop if the run is too short to divide.
  std::vector<Estimate> estimate(const Simulation& sim) const;

  void transfer(Archive& archive);

private:
  /// Running sums, each from the start of the period.
  struct Ratio {
    FigureKey key;
    std::vector<double> tops;
    std::vector<double> bottoms;

    void transfer(Archive& archive);
  };

  void record(const Simulation& sim);
  Estimate estimate(const Ratio& sums) const;

  std::size_t batches_;
  std::int64_t stride_ = 1;
  std::int64_t nextSample_ = 1;
  std::vector<double> times_ = {0};
  std::vector<Ratio> ratios_;
  std::map<FigureKey, std::size_t> places_; ///< In ratios_.
};

} // namespace gpssc::runtime
