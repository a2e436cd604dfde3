// Boost.Math is slow to compile, so it stays in this file.
#include "library/experiments/quantiles.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>

#include <cmath>
#include <limits>
#include <map>

namespace gpssc::runtime {

double criticalT(std::int64_t degrees) {
  // A study asks for the same few again and again.
  thread_local std::map<std::int64_t, double> known;
  const auto [entry, isNew] = known.try_emplace(degrees);
  return isNew ? entry->second = std::sqrt(criticalF(1, degrees)) : entry->second;
}

double criticalF(std::int64_t effectDegrees, std::int64_t errorDegrees) {
  // The last digit must be right everywhere, and WebAssembly's long double functions are only
  // double ones.
  using Real = std::conditional_t<std::numeric_limits<long double>::digits == 64, long double,
                                  boost::multiprecision::cpp_bin_float_quad>;
  const auto effect = static_cast<double>(effectDegrees);
  const auto error = static_cast<double>(errorDegrees);
  Real rest = 0;
  const Real share = boost::math::ibeta_inv(Real(effect / 2), Real(error / 2), Real(0.95), &rest);
  return error * static_cast<double>(share) / (effect * static_cast<double>(rest));
}

} // namespace gpssc::runtime
