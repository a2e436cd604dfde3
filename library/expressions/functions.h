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
  if (function.argument.isSameCode(likely) && !function.constantYs.empty()) [[likely]]
    return tabulated(function, likely(sim));
  return evaluateFunction(sim, function);
}

} // namespace gpssc::runtime::library
