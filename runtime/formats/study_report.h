// The results of a study as data.
#pragma once

#include "runtime/control/run_setup.h"
#include "runtime/report/estimate.h"

namespace gpssc::runtime {

/// A run that ended in an error stop.
struct Failure {
  std::size_t point = 0;
  std::int64_t replication = 0;
  std::string message;
  std::string options; ///< That repeat it, as they would be typed.

  void transfer(Archive& archive);
};

struct StudyReport {
  struct Point {
    std::vector<std::string> values; ///< Of the parameters, as they were typed.
    std::int64_t runs = 0;           ///< That ended well.
    /// Every point has the same figures in the same order, which is that of the Standard Report.
    std::vector<Estimate> estimates = {};
    std::vector<Series> series = {}; ///< Of its first replication.
  };

  RunSetup setup;
  std::vector<std::string> parameters; ///< Of the sweep.
  std::vector<Point> points;
  std::int64_t replications = 0; ///< That every point has had, failures included.
  std::vector<Failure> failures;
  std::vector<std::string> remarks; ///< Sentences that a reader should not miss.
  Cause cause = Cause::Finished;
};

} // namespace gpssc::runtime
