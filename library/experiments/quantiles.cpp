// Boost.Math is slow to compile, so it stays in this file.
#include "library/experiments/quantiles.h"

#include <boost/math/distributions/fisher_f.hpp>

#include <cmath>
#include <map>

namespace gpssc::runtime {

double criticalT(std::int64_t degrees) {
  // A study asks for the same few again and again.
  thread_local std::map<std::int64_t, double> known;
  const auto [entry, isNew] = known.try_emplace(degrees);
  return isNew ? entry->second = std::sqrt(criticalF(1, degrees)) : entry->second;
}

double criticalF(std::int64_t effectDegrees, std::int64_t errorDegrees) {
  const boost::math::fisher_f distribution(static_cast<double>(effectDegrees),
                                           static_cast<double>(errorDegrees));
  return quantile(distribution, 0.95);
}

} // namespace gpssc::runtime
