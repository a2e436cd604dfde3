// FN: evaluating a FUNCTION.
#pragma once

#include "runtime/base/inline.h"
#include "runtime/entities/function.h"

namespace gpssc::runtime::library {

/// Once it has its X values.
void complete(Simulation& sim, Function& function);

double evaluateFunction(Simulation& sim, const Function& function);
/// Of a function whose Y values are constants.
double tabulated(const Function& function, double x);

/// `likely` is the argument that analysis expects the function to have, which can be inlined.
GPSSC_INLINE double function(Simulation& sim, const Function& function, Deferred<double> likely) {
  if (!function.argument.isSameCode(likely) || function.constantYs.empty()) [[unlikely]]
    return evaluateFunction(sim, function);
  const double x = likely(sim);
  // The sum has x, rounded, in its last bits.
  constexpr double shift = 0x1p52;
  const double shifted = x + shift;
  const std::uint64_t index =
      __builtin_bit_cast(std::uint64_t, shifted) - __builtin_bit_cast(std::uint64_t, shift + 1);
  if (index < function.atIntegers.size() && shifted - shift == x) [[likely]]
    return function.atIntegers[index];
  return tabulated(function, x);
}

} // namespace gpssc::runtime::library
