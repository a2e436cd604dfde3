// Boost.Math is slow to compile, so it stays in this file.
#include "runtime/analysis/quantiles.h"

#include <boost/math/distributions/fisher_f.hpp>

#include <cmath>

namespace gpssc::runtime {

double criticalT(std::int64_t degrees) {
  return std::sqrt(criticalF(1, degrees));
}

double criticalF(std::int64_t effectDegrees, std::int64_t errorDegrees) {
  const boost::math::fisher_f distribution(static_cast<double>(effectDegrees),
                                           static_cast<double>(errorDegrees));
  return quantile(distribution, 0.95);
}

} // namespace gpssc::runtime
